//! The report as one page that needs no other file. The template escapes every value, and the
//! page's script only hides and highlights what is already there.

use askama::Template;

use super::graph::{self, Graph};
use super::{COSTS, ShortNames, headline, inert, provenance, target, thousands};
use crate::report::{Finding, ImageSummary, Report, Step};

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    report: &'a Report,
    names: &'a ShortNames<'a>,
    graph: Graph<'a>,
}

pub fn page(report: &Report) -> String {
    let names = &ShortNames::new(report);
    let page = Page {
        report,
        names,
        graph: Graph::new(report, names),
    };
    let text = page.render().expect("writing to a string cannot fail");
    text.lines().map(|line| inert(line) + "\n").collect()
}

/// A count in the cost table, and its share of the largest in its column.
struct Bar {
    count: usize,
    percent: usize,
}

impl Page<'_> {
    /// The steps, in runs from one image, each with the number of its first.
    fn runs(&self) -> Vec<(usize, &[Step])> {
        let mut next = 1;
        (self.report.steps.chunk_by(|a, b| a.image == b.image))
            .map(|run| {
                next += run.len();
                (next - run.len(), run)
            })
            .collect()
    }

    fn cost_rows(&self) -> Vec<(&ImageSummary, Vec<Bar>)> {
        let images = self.report.heaviest();
        let largest = COSTS.map(|cost| images.iter().map(|it| (cost.count)(&it.counts)).max());
        let bars = |image: &ImageSummary| {
            let bars = COSTS.iter().zip(largest).map(|(cost, largest)| {
                let count = (cost.count)(&image.counts);
                let percent = (100 * count).div_ceil(largest.unwrap_or(0).max(1));
                Bar { count, percent }
            });
            bars.collect()
        };
        images.iter().map(|&image| (image, bars(image))).collect()
    }

    fn finding_groups(&self) -> [(&'static str, &[Finding]); 2] {
        [
            ("Findings", &self.report.findings),
            ("If the plug-ins are opened", &self.report.plug_in_findings),
        ]
    }
}
