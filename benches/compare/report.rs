//! The measurements as Markdown tables.

use std::fmt::Write;

use crate::Figure;

const OURS: &str = "manja-wire";
const BY_HAND: &str = "by hand";
/// The most that manja-wire may cost, as a multiple of hand-written code.
const TARGETS: [(&str, f64); 4] =
    [("kite", 1.05), ("snapshot", 1.00), ("records", 1.15), ("match", 1.00)];

/// One contender on one workload.
pub struct Pair<'a> {
    pub pack: &'a Figure,
    pub unpack: &'a Figure,
}

impl Pair<'_> {
    fn both(&self, show: impl Fn(&Figure) -> String) -> String {
        format!("{} / {}", show(self.pack), show(self.unpack))
    }

    /// Packing and unpacking, as multiples of `base`.
    pub fn over(&self, base: &Self, measure: fn(&Figure) -> f64) -> [f64; 2] {
        [measure(self.pack) / measure(base.pack), measure(self.unpack) / measure(base.unpack)]
    }
}

/// Each workload's contenders: manja-wire, then by hand, then the peers.
pub fn contests(figures: &[Figure]) -> impl Iterator<Item = Vec<Pair<'_>>> {
    TARGETS.iter().map(|(workload, _)| {
        let all = pairs(figures, workload);
        assert_eq!([all[0].pack.contender, all[1].pack.contender], [OURS, BY_HAND]);
        all
    })
}

fn pairs<'a>(figures: &'a [Figure], workload: &str) -> Vec<Pair<'a>> {
    let of_workload =
        figures.windows(2).filter(|two| two[0].workload == workload && two[0].operation == "pack");
    of_workload.map(|two| Pair { pack: &two[0], unpack: &two[1] }).collect()
}

fn ratios([pack, unpack]: [f64; 2]) -> String {
    format!("{pack:.2}× / {unpack:.2}×")
}

pub fn tables(
    figures: &[Figure],
    [our_build, speedy_build]: [f64; 2],
) -> Result<String, std::fmt::Error> {
    let mut out = String::from("### Against hand-written code\n\nEach cell is pack / unpack.\n\n");
    out += "| Workload | Instructions | Limit | Wall time | Without LTO, against with |\n|---|---|---|---|---|\n";
    for (all, (workload, limit)) in contests(figures).zip(TARGETS) {
        let instructions = all[0].over(&all[1], |figure| figure.instructions);
        let verdict =
            if instructions.iter().all(|ratio| *ratio <= limit) { "" } else { ", **missed**" };
        let time = ratios(all[0].over(&all[1], |figure| figure.nanoseconds));
        let plain =
            all[0].both(|figure| format!("{:.2}×", figure.without_lto / figure.instructions));
        writeln!(
            out,
            "| {workload} | {} | {limit:.2}×{verdict} | {time} | {plain} |",
            ratios(instructions)
        )?;
    }

    out += "\n### Every contender\n\n| Workload | Contender | Bytes | Instructions | Without LTO | Nanoseconds |\n|---|---|---|---|---|---|\n";
    for pair in contests(figures).flatten() {
        let Figure { workload, contender, bytes, .. } = pair.pack;
        let [lto, plain] =
            [|figure: &Figure| figure.instructions, |figure: &Figure| figure.without_lto]
                .map(|count| pair.both(|figure| format!("{:.0}", count(figure))));
        writeln!(
            out,
            "| {workload} | {contender} | {bytes:.1} | {lto} | {plain} | {} |",
            pair.both(|figure| format!("{:.1}", figure.nanoseconds))
        )?;
    }

    out += "\n### Refusing a datagram\n\n| Workload | Damage | Instructions | Against a good one |\n|---|---|---|---|\n";
    for refusal in figures.iter().filter(|figure| !figure.operation.ends_with("pack")) {
        let Figure { workload, operation, instructions, .. } = refusal;
        let good = pairs(figures, workload)[0].unpack.instructions;
        writeln!(
            out,
            "| {workload} | {operation} | {instructions:.0} | {:.2}× |",
            instructions / good
        )?;
    }

    let [short, long] =
        ["short list", "long list"].map(|workload| pairs(figures, workload).remove(0));
    let growth = ratios(long.over(&short, |figure| figure.instructions));
    writeln!(
        out,
        "\n### Growth and build time\n\nA list of 1,000 kites takes {growth} the instructions of one of 100.\n"
    )?;
    writeln!(
        out,
        "A debug build of 200 plain eight-field structs, each packed and unpacked, takes {our_build:.2} s of CPU time,"
    )?;
    writeln!(out, "and {speedy_build:.2} s with speedy: {:.2}×.", our_build / speedy_build)?;
    Ok(out)
}
