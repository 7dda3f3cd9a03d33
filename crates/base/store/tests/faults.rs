//! The store's behaviour when writers fail, the disk fills and entries pile up.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::time::SystemTime;

use objrun_store::{Store, check_trusted};

fn write_note(folder: &Path) -> anyhow::Result<()> {
    Ok(fs::write(folder.join("note"), "whole")?)
}

/// One test, since the places come from the process's environment.
#[test]
fn faults_cost_only_time() -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let (cache, spare) = (home.path().join("cache"), home.path().join("tmp"));
    // SAFETY: the only other thread is the test runner's, which is waiting for this one.
    unsafe {
        std::env::set_var("XDG_CACHE_HOME", &cache);
        std::env::set_var("TMPDIR", &spare);
    }

    let failed = Store::Cache.obtain("group", "key", |folder| {
        write_note(folder)?;
        anyhow::bail!("half way")
    });
    assert_eq!(failed.unwrap_err().to_string(), "half way");
    assert_eq!(Store::Cache.find("group", "key"), None);

    let moved = Store::Cache.obtain("group", "key", |folder| {
        if folder.starts_with(&cache) {
            return Err(io::Error::from(ErrorKind::StorageFull).into());
        }
        write_note(folder)
    })?;
    assert!(moved.starts_with(&spare));
    assert_eq!(
        Store::Cache.obtain("group", "key", |_| anyhow::bail!("made twice"))?,
        moved
    );

    for number in 0..100 {
        let entry = Store::Cache.obtain("many", &number.to_string(), write_note)?;
        File::open(entry)?.set_modified(SystemTime::UNIX_EPOCH)?;
        assert!(
            Store::Cache.find("many", "0").is_some(),
            "an entry in use was removed"
        );
    }
    assert!(fs::read_dir(cache.join("objrun/many"))?.count() < 40);

    let (open, link) = (home.path().join("open"), home.path().join("link"));
    fs::create_dir_all(open.join("inner"))?;
    symlink(open.join("inner"), &link)?;
    assert!(check_trusted(&link).is_ok());
    fs::set_permissions(&open, Permissions::from_mode(0o777))?;
    assert!(check_trusted(&link).is_err());
    fs::set_permissions(&open, Permissions::from_mode(0o1777))?;
    assert!(check_trusted(&link).is_ok() && check_trusted(&open).is_err());
    Ok(())
}
