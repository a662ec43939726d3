//! Runs each case once for callgrind, which dumps its counts after every `run_case`.
//!
//! With the argument `deltas` or `replicas`, it runs those cases instead.

use manja_wire_benches::{Case, cases, deltas, replicas};

#[inline(never)]
fn run_case(case: &mut Case) {
    (case.run)();
    // Keeps the call above from becoming a jump, which would hide this function's end.
    std::hint::black_box(());
}

fn main() {
    let kind = std::env::args().nth(1);
    let mut cases = match kind.as_deref() {
        Some("deltas") => deltas::cases(),
        Some("replicas") => replicas::cases(),
        _ => cases(),
    };
    for case in &mut cases {
        // Once uncounted, so that buffers which a contender keeps have grown. A stream starts anew in each run.
        if kind.is_none() {
            (case.run)();
        }
        run_case(case);
    }
}
