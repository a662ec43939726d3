//! Runs each case once for callgrind, which dumps its counts after every `run_case`.

use manja_wire_benches::{Case, cases};

#[inline(never)]
fn warm_up(case: &mut Case) {
    (case.run)();
    std::hint::black_box(0);
}

#[inline(never)]
fn run_case(case: &mut Case) {
    (case.run)();
    std::hint::black_box(1);
}

fn main() {
    for case in &mut cases() {
        println!("{} {} {}|{}", case.workload, case.contender, case.operation, case.values);
        warm_up(case);
        run_case(case);
    }
}
