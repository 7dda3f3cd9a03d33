//! Markdown tables, and the arithmetic of comparing objrun with its best peer.

use crate::runtime::Runtime;

/// In every list of figures, objrun's Mach-O and native modes come first, then the peers.
pub const MODES: usize = 2;

pub struct Table {
    title: &'static str,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(title: &'static str, header: &[&str]) -> Self {
        let header = header.iter().map(|&cell| cell.to_owned()).collect();
        Self {
            title,
            rows: vec![header],
        }
    }

    /// A table for `add_comparison`.
    pub fn comparing<'a>(
        title: &'static str,
        runtimes: impl IntoIterator<Item = &'a Runtime>,
    ) -> Self {
        let mut header = vec![""];
        header.extend(runtimes.into_iter().map(|runtime| runtime.kind.label()));
        header.extend(["Mach-O lead", "native lead"]);
        Self::new(title, &header)
    }

    pub fn add(&mut self, name: &str, cells: impl IntoIterator<Item = String>) {
        (self.rows).push([name.to_owned()].into_iter().chain(cells).collect());
    }

    /// Adds one cost for each runtime, infinite where it lacks the feature. Returns how many
    /// times each mode's cost fits into the best peer's, if any peer has one.
    pub fn add_comparison(&mut self, name: &str, costs: &[f64]) -> Option<[f64; MODES]> {
        let best_peer = costs[MODES..].iter().copied().fold(f64::INFINITY, f64::min);
        let leads = [0, 1].map(|mode| best_peer / costs[mode]);
        let costs = costs.iter().copied().map(figure);
        self.add(name, costs.chain(leads.map(ratio)));
        best_peer.is_finite().then_some(leads)
    }

    /// Adds a cell to the last row, which is the header in a new table.
    pub fn append(&mut self, cell: &str) {
        if let Some(row) = self.rows.last_mut() {
            row.push(cell.to_owned());
        }
    }

    /// Prints nothing if no row was added.
    pub fn print(&self) {
        let [header, _, ..] = &self.rows[..] else {
            return;
        };
        let width = |column: usize| self.rows.iter().map(|row| row[column].len()).max();
        let widths: Vec<_> = (0..header.len()).filter_map(width).collect();
        println!("\n### {}\n", self.title);
        for (number, row) in self.rows.iter().enumerate() {
            print!("| {:1$} |", row[0], widths[0]);
            for (cell, width) in row.iter().zip(&widths).skip(1) {
                print!(" {cell:>width$} |");
            }
            println!();
            if number == 0 {
                let rules = widths[1..]
                    .iter()
                    .map(|&width| "-".repeat(width + 1) + ":|");
                println!(
                    "|{}|{}",
                    "-".repeat(widths[0] + 2),
                    String::from_iter(rules)
                );
            }
        }
    }
}

pub fn figure(value: f64) -> String {
    match value {
        _ if !value.is_finite() => "-".into(),
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

pub fn ratio(value: f64) -> String {
    figure(value) + if value.is_finite() { "x" } else { "" }
}

#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
}

/// The closing table: each headline ratio against the goal set for it.
pub struct Goals(Table);

impl Default for Goals {
    fn default() -> Self {
        Self(Table::new("Goals", &["", "Ratio", "Goal", "Met"]))
    }
}

impl Goals {
    pub fn add(&mut self, name: &str, value: f64, goal: Goal) {
        let (wanted, met) = match goal {
            Goal::AtLeast(bound) => (format!("{bound}x or more"), value >= bound),
            Goal::AtMost(bound) => (format!("{bound}x or less"), value <= bound),
        };
        let met = if met { "yes" } else { "NO" };
        self.0.add(name, [ratio(value), wanted, met.into()]);
    }

    pub fn add_modes(&mut self, name: &str, values: [f64; MODES], goals: [Goal; MODES]) {
        self.add(&format!("{name}, Mach-O"), values[0], goals[0]);
        self.add(&format!("{name}, native"), values[1], goals[1]);
    }

    pub fn print(&self) {
        self.0.print();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_is_over_the_best_peer_that_has_the_row() {
        let mut table = Table::new("", &[]);
        let absent = f64::INFINITY;
        let leads = table.add_comparison("", &[2.0, 8.0, 6.0, absent, 4.0]);
        assert_eq!(leads, Some([2.0, 0.5]));
        assert_eq!(table.add_comparison("", &[2.0, 8.0, absent]), None);
    }
}
