//! The orders of a launch hold for any graph of libraries.

use std::io;
use std::path::Path;

use objrun_image::{Arch, macho};
use objrun_plan::{File, Host, ImageFile, ImageId, Plan, Scope, Settings};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Library `n` is the file `/n`, and links the libraries in the `n`th list.
#[derive(Debug)]
struct Graph(Vec<Vec<usize>>);

impl Host for Graph {
    /// A link to a later library is a re-export, and any other is upward.
    fn open(&self, path: &Path) -> io::Result<File> {
        let number = path
            .to_str()
            .and_then(|path| path[1..].parse::<usize>().ok());
        let (number, links) = number
            .and_then(|number| Some((number, self.0.get(number)?)))
            .ok_or(io::ErrorKind::NotFound)?;
        let size = 72 + 32 * links.len() as u32;
        let mut words = vec![
            macho::MH_MAGIC_64,
            macho::CPU_TYPE_X86_64.0,
            3,
            macho::MH_DYLIB.0,
            1 + links.len() as u32,
            size,
            0,
            0,
        ];
        words.extend([
            macho::LC_SEGMENT_64.0,
            72,
            0,
            0,
            0,
            0,
            0,
            0,
            4096,
            0,
            0,
            0,
            32 + size,
            0,
            5,
            5,
            0,
            0,
        ]);
        for &link in links {
            let command = if link > number {
                macho::LC_REEXPORT_DYLIB
            } else {
                macho::LC_LOAD_UPWARD_DYLIB
            };
            let name = format!("/{link:03}").into_bytes().try_into().unwrap();
            words.extend([command.0, 32, 24, 0, 0, 0, u32::from_le_bytes(name), 0]);
        }
        let bytes = words.into_iter().flat_map(u32::to_le_bytes).collect();
        Ok(File {
            path: path.into(),
            bytes,
            stamp: None,
        })
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn libraries_come_before_their_clients(links in prop::collection::vec(prop::collection::vec(0..14usize, 0..5), 12)) {
        let graph = Graph(links);
        let root = ImageFile::parse(graph.open("/000".as_ref())?, Arch::X86_64)?;
        let plan = Plan::new(&graph, root, Settings::default());
        let (initialized, announced) = (plan.initialization_order(), plan.batch_order(&plan.active()));

        for order in [&initialized, &announced] {
            let mut sorted = order.clone();
            sorted.sort();
            prop_assert!(sorted.into_iter().eq(plan.images().map(|(id, _)| id)));
        }
        let place = |order: &[ImageId], id| order.iter().position(|&other| other == id);
        for (client, node) in plan.images() {
            prop_assert_eq!(plan.images().filter(|(_, other)| other.path == node.path).count(), 1);
            for (library, _) in node.links().filter(|(_, link)| !link.upward) {
                prop_assert!(place(&initialized, library) < place(&initialized, client));
                prop_assert!(place(&announced, client) < place(&announced, library));
            }
            let missing = plan.missing.iter().filter(|missing| missing.client == Some(client));
            prop_assert_eq!(node.links().count() + missing.count(), node.image().unwrap().dependencies.len());
            prop_assert_eq!(plan.lookup(&graph, Scope::From(client), b"_absent")?, None);
        }
    }
}
