//! Measures wall time with criterion.

use std::fs;
use std::path::Path;
use std::time::Duration;

use criterion::Criterion;
use manja_wire_benches::Case;

/// Other load on the machine only ever adds time, so each case keeps its best round.
const ROUNDS: usize = 5;

/// The median nanoseconds for one value of each case.
pub fn measure(cases: &mut [Case], scratch: &Path) -> Vec<f64> {
    let folder = scratch.join("criterion");
    let mut criterion = Criterion::default()
        .output_directory(&folder)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(200))
        .sample_size(10)
        .nresamples(1001);
    let mut per_value = |case: &mut Case| {
        let id = [case.workload, case.contender, case.operation].join("-").replace(' ', "-");
        criterion.bench_function(&id, |bencher| bencher.iter(&mut case.run));
        let estimates = fs::read_to_string(folder.join(id).join("new/estimates.json")).unwrap();
        let estimates: serde_json::Value = serde_json::from_str(&estimates).unwrap();
        estimates["median"]["point_estimate"].as_f64().unwrap() / case.values as f64
    };
    let mut least = vec![f64::INFINITY; cases.len()];
    for _ in 0..ROUNDS {
        for (case, least) in cases.iter_mut().zip(&mut least) {
            *least = least.min(per_value(case));
        }
    }
    least
}
