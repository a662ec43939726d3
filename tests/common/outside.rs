//! Files that are not ours, and so are not in the repository. `docs/maintaining.md` says where they come from.

use std::path::{Path, PathBuf};

pub fn path(name: &str) -> PathBuf {
    let folder =
        std::env::var_os("MANJA_DATA").expect("MANJA_DATA must name the folder of outside data");
    let path = Path::new(&folder).join(name);
    assert!(path.exists(), "{} is missing", path.display());
    path
}
