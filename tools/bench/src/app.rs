//! The generated app. Each class has 20 methods: half are named from a shared pool and half are
//! its own. One class in 10 has a category and one in 100 a `+load`, and `main` uses one in 20.

use crate::runtime::Runtime;
use crate::workshop::Workshop;
use anyhow::Result;
use std::fmt::Write;
use std::ops::Range;
use std::path::PathBuf;

const CLASSES_PER_FILE: usize = 500;
const SHARED_NAMES: usize = 300;
/// The driver dispatches as in a release build, but the methods, which hardly run, are not optimised.
const QUICK_BUILD: [&str; 3] = ["-O2", "-Xclang", "-O0"];

fn write_class(text: &mut String, class: usize) -> std::fmt::Result {
    let name = format!("GeneratedClass{class}");
    // Families of five: a base class and four subclasses.
    let superclass = match class % 5 {
        0 => "Root".to_owned(),
        place => format!("GeneratedClass{}", class - place),
    };
    writeln!(
        text,
        "@interface {name} : {superclass} {{ long value{class}; }} @end"
    )?;
    writeln!(text, "@implementation {name}")?;
    if class.is_multiple_of(100) {
        writeln!(text, "+ (void)load {{ loads++; }}")?;
    }
    for method in 0..10 {
        let shared = (class * 7 + method * 13) % SHARED_NAMES;
        writeln!(
            text,
            "- (long)sharedMethod{shared} {{ return value{class} + {method}; }}"
        )?;
    }
    for method in 1..10 {
        writeln!(
            text,
            "- (long)ownMethod{method}OfClass{class} {{ return {class}; }}"
        )?;
    }
    let shared = class * 7 % SHARED_NAMES;
    let body = format!("[self sharedMethod{shared}] + [self ownMethod1OfClass{class}]");
    writeln!(
        text,
        "- (long)workOfClass{class} {{ return {body}; }}\n@end"
    )?;
    if class % 10 == 3 {
        let method = format!("- (long)extraOfClass{class} {{ return 1; }}");
        writeln!(text, "@implementation {name} (Extra) {method} @end")?;
    }
    Ok(())
}

/// A source file with these classes, and a function `use_from_N` that uses some of them.
pub fn source(classes: Range<usize>) -> Result<String> {
    let mut text = String::from("#include \"root.h\"\nstatic long loads;\n");
    for class in classes.clone() {
        write_class(&mut text, class)?;
    }
    writeln!(
        text,
        "long use_from_{}(void) {{\n    long sum = loads;",
        classes.start
    )?;
    for class in classes.filter(|class| class % 20 == 3) {
        let object = format!("GeneratedClass{class} *object = [GeneratedClass{class} new]");
        let work = format!("[object workOfClass{class}] + [object extraOfClass{class}]");
        writeln!(text, "    {{ {object}; sum += {work}; }}")?;
    }
    Ok(text + "    return sum;\n}\n")
}

/// The app's objects, which define `use_classes`. The generated files take minutes to compile, so
/// they are not compiled again for a new version of a runtime, and all sizes share them.
pub fn objects(workshop: &Workshop, runtime: &Runtime, classes: usize) -> Result<Vec<PathBuf>> {
    let mut objects = runtime.compile_all(workshop, &["root.m"])?;
    let mut add = |name: String, text: String| -> Result<()> {
        workshop.write(&name, text)?;
        objects.push(runtime.compile(workshop, &name, &QUICK_BUILD, &[])?);
        Ok(())
    };
    let mut user = String::from("long use_classes(void) {\n    long sum = 0;\n");
    for first in (0..classes).step_by(CLASSES_PER_FILE) {
        add(
            format!("app/from-{first}.m"),
            source(first..first + CLASSES_PER_FILE)?,
        )?;
        writeln!(
            user,
            "    long use_from_{first}(void);\n    sum += use_from_{first}();"
        )?;
    }
    add(
        format!("app/use-{classes}.c"),
        user + "    return sum;\n}\n",
    )?;
    Ok(objects)
}

pub fn build(workshop: &Workshop, runtime: &Runtime, classes: usize) -> Result<PathBuf> {
    let mut objects = objects(workshop, runtime, classes)?;
    objects.extend(runtime.compile_all(workshop, &["programs/app-main.c"])?);
    runtime.link(workshop, &format!("app-{classes}"), &objects, &[])
}
