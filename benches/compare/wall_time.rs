//! Measures wall time with criterion.

use std::fs;
use std::path::Path;
use std::time::Duration;

use criterion::Criterion;
use manja_wire_benches::Case;

/// The median nanoseconds for one value of each case.
pub fn measure(cases: &mut [Case], scratch: &Path) -> Vec<f64> {
    let folder = scratch.join("criterion");
    let mut criterion = Criterion::default()
        .output_directory(&folder)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800))
        .sample_size(20)
        .nresamples(2000);
    let per_value = |case: &mut Case| {
        let id = [case.workload, case.contender, case.operation].join("-").replace(' ', "-");
        criterion.bench_function(&id, |bencher| bencher.iter(&mut case.run));
        let estimates = fs::read_to_string(folder.join(id).join("new/estimates.json")).unwrap();
        let estimates: serde_json::Value = serde_json::from_str(&estimates).unwrap();
        estimates["median"]["point_estimate"].as_f64().unwrap() / case.values as f64
    };
    cases.iter_mut().map(per_value).collect()
}
