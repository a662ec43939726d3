use manja_wire::WireFormat;

#[derive(WireFormat)]
struct Tree {
    #[wire(max_len = 2)]
    children: Vec<Tree>,
}

fn main() {}
