//! The manual leads into the code by links, so each must lead somewhere.

use std::fs;
use std::path::Path;

use regex_lite::Regex;

#[test]
fn every_link_in_the_manual_names_a_file() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..");
    let link = Regex::new(r"\]\(([^):#]+)[)#]").unwrap();
    let (mut checked, mut broken) = (0, Vec::new());
    for folder in [root.join("docs"), root] {
        let files = fs::read_dir(&folder).unwrap().map(|it| it.unwrap().path());
        for page in files.filter(|file| file.extension().is_some_and(|it| it == "md")) {
            for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
                checked += 1;
                if !folder.join(&found[1]).exists() {
                    broken.push(format!("{}: {}", page.display(), &found[1]));
                }
            }
        }
    }
    assert!(checked > 100, "only {checked} links were found");
    assert!(broken.is_empty(), "{broken:#?}");
}
