//! Writes a program that makes calls with random signatures.
//!
//! For each call it prints a line for the result and for every argument, of the type's encoding, its
//! alignment and the value's bytes. Then it prints what `capture` saw, and what `collect` saw.

use fastrand::Rng;
use objrun_arch::types::Abi;

const PRELUDE: &str = r#"
int printf(const char *, ...);
long random(void);
void capture(void), collect(void *);
extern unsigned char seen[];
extern long seen_size;
static void hex(const void *start, long size) {
    for (long at = 0; at < size; at++) printf("%02x", ((unsigned char *)start)[at]);
    printf("\n");
}
static void fill(void *value, long size, const char *encoding, long alignment) {
    for (long at = 0; at < size; at++) ((char *)value)[at] = random();
    printf("%s %ld ", encoding, alignment);
    hex(value, size);
}
"#;

/// The first five are the same after promotion.
const SCALARS: [&str; 14] = [
    "double",
    "int",
    "long",
    "void *",
    "long double",
    "float",
    "float",
    "double",
    "char",
    "unsigned char",
    "short",
    "_Complex float",
    "_Complex double",
    "_Complex long double",
];

/// An element, its letter and the vector's size.
const VECTORS: [(&str, char, usize); 8] = [
    ("char", 'c', 4),
    ("float", 'f', 8),
    ("short", 's', 8),
    ("long", 'q', 8),
    ("double", 'd', 8),
    ("float", 'f', 16),
    ("int", 'i', 16),
    ("double", 'd', 32),
];

/// clang cannot encode a vector. So each type `T1` has a twin `E1`, with a structure in the place of
/// each vector, and this puts the vectors back in the twin's encoding.
pub fn with_vectors(encoding: &str) -> String {
    let replace = |encoding: String, (index, (_, letter, size)): (usize, (_, char, usize))| {
        let stand_in = format!("{{V{index}=[{size}c]}}");
        encoding.replace(&stand_in, &format!("![{size},{size}{letter}]"))
    };
    VECTORS
        .into_iter()
        .enumerate()
        .fold(encoding.into(), replace)
}

pub struct Program {
    pub text: String,
    /// How many arguments each call has, and how many of them are named.
    pub calls: Vec<(usize, usize)>,
    abi: Abi,
    random: Rng,
    types: usize,
}

impl Program {
    pub fn new(abi: Abi, seed: u64, calls: usize) -> Self {
        let (text, random) = (PRELUDE.to_owned(), Rng::with_seed(seed));
        let mut program = Self {
            text,
            calls: Vec::new(),
            abi,
            random,
            types: 0,
        };
        for (index, (_, _, size)) in VECTORS.iter().enumerate() {
            program.text +=
                &format!("struct V{index} {{ _Alignas({size}) char bytes[{size}]; }};\n");
        }
        (0..calls).for_each(|_| program.add_call());
        let calls: String = (0..calls)
            .map(|number| format!("call{number}();"))
            .collect();
        // The array is there for `capture` to read.
        program.text +=
            &format!("int main(void) {{ volatile char room[4096]; room[0] = 0; {calls} }}\n");
        program
    }

    /// Gives the number of a new type. In `declared`, `$` stands for `T` or `E`.
    fn declare(&mut self, declared: &str, twin: &str) -> usize {
        self.types += 1;
        let (number, declared, twin) = (
            self.types,
            declared.replace('$', "T"),
            twin.replace('$', "E"),
        );
        self.text += &format!("typedef {declared} T{number}; typedef {twin} E{number};\n");
        number
    }

    fn scalar(&mut self, choices: usize) -> usize {
        let name = SCALARS[self.random.usize(..choices)];
        self.declare(name, name)
    }

    fn any_type(&mut self, depth: usize) -> usize {
        match self.random.usize(..10) {
            0 => {
                let index = self.random.usize(..VECTORS.len());
                let (element, _, size) = VECTORS[index];
                let vector =
                    format!("{element} __attribute__((vector_size({size}), aligned({size})))");
                self.declare(&vector, &format!("struct V{index}"))
            }
            1..=5 if depth == 0 => self.record(depth),
            1 if depth < 3 => self.record(depth),
            _ => self.scalar(SCALARS.len()),
        }
    }

    fn record(&mut self, depth: usize) -> usize {
        let members = (0..self.random.usize(1..=3)).map(|name| match self.random.usize(..8) {
            0 => {
                // For Apple's runtime clang does not encode a bit-field's type.
                let units = [("int", 32), ("char", 8), ("short", 16), ("long", 64)];
                let choices = if self.abi == Abi::Darwin {
                    1
                } else {
                    units.len()
                };
                let (unit, bits) = units[self.random.usize(..choices)];
                let [first, second] = [(); 2].map(|()| self.random.usize(1..=bits));
                format!("unsigned {unit} m{name}: {first}, n{name}: {second};")
            }
            1 => format!(
                "${} m{name}[{}];",
                self.any_type(depth + 1),
                self.random.usize(1..=3)
            ),
            _ => format!("${} m{name};", self.any_type(depth + 1)),
        });
        let members: String = members.collect();
        let keyword = if self.random.usize(..4) == 0 {
            "union"
        } else {
            "struct"
        };
        let record = format!("{keyword} {{ {members} }}");
        self.declare(&record, &record)
    }

    fn add_call(&mut self) {
        let (number, count) = (self.calls.len(), self.random.usize(1..=14));
        let named = self.random.usize(1..=4 * count).min(count);
        let types: Vec<usize> = (0..=count)
            .map(|index| match index {
                _ if index <= named => self.any_type(0),
                _ if self.random.bool() => self.record(0),
                _ => self.scalar(5),
            })
            .collect();
        let list = |types: &[usize], prefix: &str| {
            let names: Vec<_> = types.iter().map(|each| format!("{prefix}{each}")).collect();
            names.join(", ")
        };
        let mut fills = String::new();
        for n in &types {
            self.text += &format!("static T{n} v{n};\n");
            fills += &format!("fill(&v{n}, sizeof v{n}, @encode(E{n}), _Alignof(T{n}));\n");
        }
        let (result, more) = (types[0], if named < count { ", ..." } else { "" });
        let (parameters, arguments) = (list(&types[1..=named], "T"), list(&types[1..], "v"));
        self.text += &format!(
            "static T{result} give{number}(void) {{ return v{result}; }}
            static void call{number}(void) {{
                {fills}
                ((T{result} (*)({parameters}{more}))capture)({arguments});
                hex(seen, seen_size);
                collect(give{number});
                hex(seen, seen_size);
            }}\n"
        );
        self.calls.push((count, named));
    }
}
