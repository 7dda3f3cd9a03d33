//! What a build consulted and what came of it, as a file in the cache.
//!
//! Fields are separated by zero bytes: a checksum of the rest, the products' digest, and then each
//! input with its stamp and its digest.

use std::collections::BTreeSet;
use std::io::Write;
use std::time::SystemTime;

use anyhow::Result;
use objrun_store::{Key, Store};

use super::input::{Input, State};

const GROUP: &str = "manifests";
const FILE: &str = "manifest";

pub struct Manifest {
    /// The digest that names their folder.
    pub products: String,
    inputs: Vec<(Input, State)>,
}

impl Manifest {
    /// For a build that began at `started`. Nothing, if an input may have changed since.
    pub fn take(products: String, inputs: BTreeSet<Input>, started: SystemTime) -> Option<Self> {
        let with_state = |input: Input| input.state_since(started).map(|state| (input, state));
        let inputs = inputs.into_iter().map(with_state).collect::<Option<_>>()?;
        Some(Manifest { products, inputs })
    }

    pub fn holds(&self) -> bool {
        self.inputs.iter().all(|(input, state)| input.is_in(state))
    }

    pub fn read(key: &str) -> Option<Manifest> {
        let bytes = std::fs::read(Store::Cache.find(GROUP, key)?.join(FILE)).ok()?;
        let mut halves = bytes.splitn(2, |&byte| byte == 0);
        let (sum, body) = (halves.next()?, halves.next()?);
        (sum == checksum(body).as_bytes()).then_some(())?;
        let fields: Vec<_> = body.split(|&byte| byte == 0).collect();
        let (products, inputs) = fields.split_first()?;
        let text = |field| String::from_utf8_lossy(field).into_owned();
        let inputs = inputs.as_chunks().0.iter().map(|&[input, stamp, digest]| {
            let (stamp, digest) = (text(stamp), text(digest));
            Some((Input::decode(input)?, State { stamp, digest }))
        });
        Some(Manifest {
            products: text(products),
            inputs: inputs.collect::<Option<_>>()?,
        })
    }

    pub fn write(self, key: &str) -> Result<()> {
        let mut fields = vec![self.products.into_bytes()];
        for (input, state) in self.inputs {
            fields.extend([input.encode(), state.stamp.into(), state.digest.into()]);
        }
        let body = fields.join(&0);
        let folder = Store::Cache.obtain(GROUP, key, |_| Ok(()))?;
        let mut file = tempfile::NamedTempFile::new_in(&folder)?;
        file.write_all(&[checksum(&body).into_bytes(), body].join(&0))?;
        file.persist(folder.join(FILE))?;
        Ok(())
    }
}

fn checksum(body: &[u8]) -> String {
    Key::default().add(body).name()
}
