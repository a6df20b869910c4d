//! A running branch, such as `Root/Capture/GoTo`, as every window words it.

use botscope_trace::Header;

/// Its last name.
pub fn leaf(branch: &str) -> &str {
    branch.rsplit_once('/').map_or(branch, |(_, leaf)| leaf)
}

/// Without a tree's root, which is in every branch and so tells nothing, unless that is all there is.
pub fn below_root<'a>(branch: &'a str, header: &Header) -> &'a str {
    let mut trees = header.graphs.iter().filter(|graph| &*graph.kind != "states");
    trees.find_map(|tree| branch.strip_prefix(&**tree.nodes.first()?)?.strip_prefix('/')).unwrap_or(branch)
}

/// `Capture › GoTo`.
pub fn spelled(branch: &str, header: &Header) -> String {
    below_root(branch, header).replace('/', " › ")
}
