//! Ordering strings.

use crate::prelude::*;
use crate::text::folding::Folding;

options! {
    pub struct NSStringCompareOptions: usize {
        const CASE_INSENSITIVE = 1;
        const LITERAL = 2;
        const BACKWARDS = 4;
        const ANCHORED = 8;
        const NUMERIC = 64;
        const DIACRITIC_INSENSITIVE = 128;
        const WIDTH_INSENSITIVE = 256;
        const FORCED_ORDERING = 512;
        const REGULAR_EXPRESSION = 1024;
    }
}

#[methods]
impl NSString {
    pub fn compare(&self, other: Option<&NSString>) -> NSComparisonResult {
        self.compare_options(other, NSStringCompareOptions::empty())
    }

    pub fn compare_options(
        &self,
        other: Option<&NSString>,
        options: NSStringCompareOptions,
    ) -> NSComparisonResult {
        let other = other.unwrap_or(ns!("")).contents();
        Folding::new(options)
            .order(self.contents().units(), other.units())
            .into()
    }

    pub fn hasPrefix(&self, prefix: &NSString) -> bool {
        let prefix = prefix.contents();
        !prefix.units().is_empty() && self.contents().units().starts_with(prefix.units())
    }

    pub fn hasSuffix(&self, suffix: &NSString) -> bool {
        let suffix = suffix.contents();
        !suffix.units().is_empty() && self.contents().units().ends_with(suffix.units())
    }
}
