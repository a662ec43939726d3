//! What forged packets can make a decoder or a receiver hold.

use crate::delta::cell_flood::{Forged, flood};
use crate::delta::model::checksum;
use crate::driver::to_hex;
use crate::hosts::{Host, LANGUAGES, Language};
use crate::replicas::floods;

/// Asserts every answer, and that the lines of `flood` leave at most so many more bytes held than those `before`.
fn assert_bounded(before: &[(String, String)], flood: &[(String, String)], most_bytes: i64) {
    let ask = |lines: &[(String, String)]| {
        lines.iter().map(|(question, _)| format!("{question}\n")).collect::<String>() + "memory"
    };
    for language in LANGUAGES {
        for host in language.hosts().into_iter().filter(|host| !host.is_variant()) {
            let printed = language.driver().run(host, &[ask(before), ask(flood)].join("\n"));
            let mut printed = printed.lines();
            let [early, late] = [before, flood].map(|lines| {
                for (question, answer) in lines {
                    assert_eq!(printed.next(), Some(&**answer), "{host:?}: {question:.200}");
                }
                printed.next().unwrap().parse::<i64>().unwrap()
            });
            println!("{host:?} holds {} more bytes", late - early);
            assert!(late - early <= most_bytes, "{host:?} holds {} more bytes", late - early);
        }
    }
}

#[test]
#[ignore = "needs .ci/install"]
fn a_flood_of_cells_is_refused_before_it_takes_memory() {
    let line = |Forged { packet, is_good, ack }| {
        let verdict = if is_good { "" } else { "! Invalid " };
        (format!("feed Flooded {}", to_hex(&packet)), format!("{verdict}{}", to_hex(&ack)))
    };
    let lines: Vec<_> = flood(280_000, 8, checksum).into_iter().map(line).collect();
    // One flood would make over two million cells.
    assert_bounded(&lines[..2], &lines[2..], 30_000_000);

    // Node also tells the most that it ever held.
    if Language::TypeScript.hosts().contains(&Host::Node) {
        let questions = lines.iter().map(|(question, _)| format!("{question}\n"));
        let input = questions.collect::<String>() + "case modest-peak";
        assert_eq!(
            Language::TypeScript.driver().run(Host::Node, &input).lines().last(),
            Some("yes")
        );
    }
}

#[test]
#[ignore = "needs .ci/install"]
fn floods_of_new_ids_leave_a_receiver_no_larger() {
    for lines in [floods::churn(1700, false), floods::churn(1700, true), floods::epochs(1700)] {
        // Tens of thousands of values come and go after the first lines.
        let (warming, flood) = lines.split_at(300);
        assert_bounded(warming, flood, 1_000_000);
    }
}
