//! NSTextCheckingResult. A result never changes.

use smallvec::SmallVec;

use crate::prelude::*;

enumeration! {
    pub struct NSTextCheckingType: u64 {
        const SPELLING = 1 << 1;
        const GRAMMAR = 1 << 2;
        const DATE = 1 << 3;
        const ADDRESS = 1 << 4;
        const LINK = 1 << 5;
        const QUOTE = 1 << 6;
        const DASH = 1 << 7;
        const REPLACEMENT = 1 << 8;
        const CORRECTION = 1 << 9;
        const REGULAR_EXPRESSION = 1 << 10;
        const PHONE_NUMBER = 1 << 11;
        const TRANSIT_INFORMATION = 1 << 12;
    }
}

string_constants! {
    NSTextCheckingNameKey = "Name",
    NSTextCheckingJobTitleKey = "JobTitle",
    NSTextCheckingOrganizationKey = "Organization",
    NSTextCheckingStreetKey = "Street",
    NSTextCheckingCityKey = "City",
    NSTextCheckingStateKey = "State",
    NSTextCheckingZIPKey = "ZIP",
    NSTextCheckingCountryKey = "Country",
    NSTextCheckingPhoneKey = "Phone",
    NSTextCheckingAirlineKey = "Airline",
    NSTextCheckingFlightKey = "Flight",
}

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSTextCheckingResult;

type Ranges = SmallVec<[NSRange; 3]>;

/// Every kind of result that Foundation makes.
#[class(NSTextCheckingResult, name = "__NSCheckingResult")]
struct Finding {
    kind: NSTextCheckingType,
    ranges: Ranges,
    details: Details,
}

/// What a result has besides its ranges, under the keys that an archive has.
type Details = SmallVec<[(&'static NSString, Id); 1]>;

/// Each detail's key and class.
fn detail_classes() -> [(&'static NSString, Class); 10] {
    [
        (ns!("NSRegularExpression"), NSRegularExpression::CLASS),
        (ns!("NSGrammarDetails"), NSArray::CLASS),
        (ns!("NSDate"), NSDate::CLASS),
        (ns!("NSTimeZone"), NSTimeZone::CLASS),
        (ns!("NSDuration"), NSNumber::CLASS),
        (ns!("NSComponents"), NSDictionary::CLASS),
        (ns!("NSURL"), NSURL::CLASS),
        (ns!("NSReplacementString"), NSString::CLASS),
        (ns!("NSAlternativeStrings"), NSArray::CLASS),
        (ns!("NSPhoneNumber"), NSString::CLASS),
    ]
}

fn found(
    kind: NSTextCheckingType,
    ranges: Ranges,
    details: Details,
) -> Retained<NSTextCheckingResult> {
    Finding::with(FindingIvars {
        kind,
        ranges,
        details,
    })
    .cast()
}

fn simple(
    kind: NSTextCheckingType,
    range: NSRange,
    details: &[(&'static NSString, Option<&AnyObject>)],
) -> Retained<NSTextCheckingResult> {
    let kept = details
        .iter()
        .filter_map(|&(key, value)| Some((key, value?.copy())));
    found(kind, [range].into_iter().collect(), kept.collect())
}

impl NSTextCheckingResult {
    pub(super) fn of_match(expression: &NSRegularExpression, ranges: Ranges) -> Retained<Self> {
        let details = [(ns!("NSRegularExpression"), expression.to_id())];
        found(
            NSTextCheckingType::REGULAR_EXPRESSION,
            ranges,
            details.into(),
        )
    }

    fn detail<T: ClassType>(&self, key: &NSString) -> Option<&T> {
        let mut details = self.downcast::<Finding>()?.ivars().details.iter();
        let (_, value) = details.find(|(each, _)| each.in_place() == key.in_place())?;
        Some(value.as_any().cast())
    }

    fn all_ranges(&self) -> impl Iterator<Item = NSRange> {
        (0..self.numberOfRanges()).map(|index| self.rangeAtIndex(index))
    }

    #[cold]
    fn refuse(&self, method: &str, reason: std::fmt::Arguments) -> ! {
        raise!(
            NSInvalidArgumentException,
            "*** -[{} {method}]: {reason}",
            self.class()
        )
    }
}

#[methods]
impl NSTextCheckingResult {
    pub fn resultType(&self) -> NSTextCheckingType;
    pub fn range(&self) -> NSRange;

    pub fn numberOfRanges(&self) -> usize {
        (self.downcast::<Finding>()).map_or(1, |own| own.ivars().ranges.len())
    }

    pub fn rangeAtIndex(&self, index: usize) -> NSRange {
        let range = match self.downcast::<Finding>() {
            Some(own) => own.ivars().ranges.get(index).copied(),
            None => (index == 0).then(|| self.range()),
        };
        range.unwrap_or_else(|| {
            raise!(
                NSRangeException,
                "*** -[{} rangeAtIndex:]: index {index} out of bounds",
                self.class()
            )
        })
    }

    fn rangeWithName(&self, name: &NSString) -> NSRange {
        let number = self.regularExpression().and_then(|it| it.group_named(name));
        number.map_or(NSRange::NOT_FOUND, |number| self.rangeAtIndex(number))
    }

    fn resultByAdjustingRangesWithOffset(&self, offset: isize) -> Retained<Self> {
        let adjust = |range: NSRange| match range.location.checked_add_signed(offset) {
            _ if range.location == NOT_FOUND => range,
            Some(location) => NSRange::new(location, range.length),
            None => self.refuse(
                "resultByAdjustingRangesWithOffset:",
                format_args!("{offset} invalid offset for range {range}"),
            ),
        };
        let details = self
            .downcast::<Finding>()
            .map(|own| own.ivars().details.clone());
        found(
            self.resultType(),
            self.all_ranges().map(adjust).collect(),
            details.unwrap_or_default(),
        )
    }

    pub fn regularExpression(&self) -> Option<&NSRegularExpression> {
        self.detail(ns!("NSRegularExpression"))
    }

    fn grammarDetails(&self) -> Option<&NSArray> {
        self.detail(ns!("NSGrammarDetails"))
    }

    fn date(&self) -> Option<&NSDate> {
        self.detail(ns!("NSDate"))
    }

    fn timeZone(&self) -> Option<&NSTimeZone> {
        self.detail(ns!("NSTimeZone"))
    }

    fn duration(&self) -> f64 {
        (self.detail::<NSNumber>(ns!("NSDuration"))).map_or(0.0, |seconds| seconds.doubleValue())
    }

    fn components(&self) -> Option<&NSDictionary> {
        self.detail(ns!("NSComponents"))
    }

    fn addressComponents(&self) -> Option<&NSDictionary> {
        (self.detail(ns!("NSComponents")))
            .filter(|_| self.resultType() == NSTextCheckingType::ADDRESS)
    }

    fn URL(&self) -> Option<&NSURL> {
        self.detail(ns!("NSURL"))
    }

    fn replacementString(&self) -> Option<&NSString> {
        self.detail(ns!("NSReplacementString"))
    }

    fn alternativeStrings(&self) -> Option<&NSArray> {
        self.detail(ns!("NSAlternativeStrings"))
    }

    fn phoneNumber(&self) -> Option<&NSString> {
        self.detail(ns!("NSPhoneNumber"))
    }

    fn copyWithZone(&self, _zone: Zone) -> &Self {
        self
    }

    fn description(&self) -> Retained<NSString> {
        let detail = self
            .downcast::<Finding>()
            .and_then(|own| own.ivars().details.first());
        let detail = detail
            .map(|(_, value)| format!("{{{value}}}"))
            .unwrap_or_default();
        string!("<{}: {self:p}>{}{detail}", self.class(), self.range())
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        coder.encodeInt64_forKey(self.resultType().0 as i64, ns!("NSResultType"));
        let ranges = NSArray::of(
            self.all_ranges()
                .map(|range| NSValue::valueWithRange(range).cast()),
        );
        coder.encodeObject_forKey(Some(&ranges), ns!("NSRangeArray"));
        for (key, _) in detail_classes() {
            if let Some(value) = self.detail(key) {
                coder.encodeObject_forKey(Some(value), key);
            }
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        // A subclass decodes itself.
        if self.class() != Self::CLASS {
            return Some(self.retained());
        }
        let ranges = coder.object_among::<NSArray>(&[NSValue::CLASS], ns!("NSRangeArray"))?;
        let ranges = ranges
            .iter()
            .map(|value| Some(value.as_kind::<NSValue>()?.rangeValue()));
        let Some(ranges) = ranges
            .collect::<Option<Ranges>>()
            .filter(|it| !it.is_empty())
        else {
            return coder.fail("a checking result needs a range");
        };
        let inner = [
            NSString::CLASS,
            NSValue::CLASS,
            NSArray::CLASS,
            NSDictionary::CLASS,
        ];
        let details = detail_classes().into_iter().filter_map(|(key, class)| {
            let value = coder.object_among::<AnyObject>(&[&inner[..], &[class]].concat(), key)?;
            value.isKindOfClass(class).then_some((key, value))
        });
        let kind = NSTextCheckingType(coder.decodeInt64ForKey(ns!("NSResultType")) as u64);
        Some(found(kind, ranges, details.collect()))
    }
}

#[methods]
impl Finding {
    fn resultType(&self) -> NSTextCheckingType {
        self.ivars().kind
    }

    fn range(&self) -> NSRange {
        (self.ivars().ranges.first().copied()).unwrap_or(NSRange::NOT_FOUND)
    }

    fn classForCoder(&self) -> Class {
        NSTextCheckingResult::CLASS
    }
}

type Kind = NSTextCheckingType;

fn replacing(kind: Kind, range: NSRange, new: &NSString) -> Retained<NSTextCheckingResult> {
    simple(kind, range, &[(ns!("NSReplacementString"), Some(new))])
}

#[methods]
impl NSTextCheckingResult {
    fn regularExpressionCheckingResultWithRanges_count_regularExpression(
        ranges: &[NSRange],
        expression: &NSRegularExpression,
    ) -> Retained<Self> {
        if ranges.is_empty() {
            raise!(
                NSInvalidArgumentException,
                "*** a checking result must have at least one range"
            );
        }
        Self::of_match(expression, ranges.into())
    }

    fn spellCheckingResultWithRange(range: NSRange) -> Retained<Self> {
        simple(Kind::SPELLING, range, &[])
    }

    fn grammarCheckingResultWithRange_details(
        range: NSRange,
        details: Option<&AnyObject>,
    ) -> Retained<Self> {
        simple(Kind::GRAMMAR, range, &[(ns!("NSGrammarDetails"), details)])
    }

    fn dateCheckingResultWithRange_date(
        range: NSRange,
        date: Option<&AnyObject>,
    ) -> Retained<Self> {
        simple(Kind::DATE, range, &[(ns!("NSDate"), date)])
    }

    fn dateCheckingResultWithRange_date_timeZone_duration(
        range: NSRange,
        date: Option<&AnyObject>,
        zone: Option<&AnyObject>,
        duration: f64,
    ) -> Retained<Self> {
        let duration = NSNumber::of(duration);
        let details = [
            (ns!("NSDate"), date),
            (ns!("NSTimeZone"), zone),
            (ns!("NSDuration"), Some(&duration)),
        ];
        simple(Kind::DATE, range, &details)
    }

    fn addressCheckingResultWithRange_components(
        range: NSRange,
        parts: Option<&AnyObject>,
    ) -> Retained<Self> {
        simple(Kind::ADDRESS, range, &[(ns!("NSComponents"), parts)])
    }

    fn transitInformationCheckingResultWithRange_components(
        range: NSRange,
        parts: Option<&AnyObject>,
    ) -> Retained<Self> {
        simple(
            Kind::TRANSIT_INFORMATION,
            range,
            &[(ns!("NSComponents"), parts)],
        )
    }

    pub fn linkCheckingResultWithRange_URL(
        range: NSRange,
        url: Option<&AnyObject>,
    ) -> Retained<Self> {
        simple(Kind::LINK, range, &[(ns!("NSURL"), url)])
    }

    fn phoneNumberCheckingResultWithRange_phoneNumber(
        range: NSRange,
        number: Option<&AnyObject>,
    ) -> Retained<Self> {
        simple(Kind::PHONE_NUMBER, range, &[(ns!("NSPhoneNumber"), number)])
    }

    fn quoteCheckingResultWithRange_replacementString(
        range: NSRange,
        new: &NSString,
    ) -> Retained<Self> {
        replacing(Kind::QUOTE, range, new)
    }

    fn dashCheckingResultWithRange_replacementString(
        range: NSRange,
        new: &NSString,
    ) -> Retained<Self> {
        replacing(Kind::DASH, range, new)
    }

    fn replacementCheckingResultWithRange_replacementString(
        range: NSRange,
        new: &NSString,
    ) -> Retained<Self> {
        replacing(Kind::REPLACEMENT, range, new)
    }

    fn correctionCheckingResultWithRange_replacementString(
        range: NSRange,
        new: &NSString,
    ) -> Retained<Self> {
        replacing(Kind::CORRECTION, range, new)
    }

    fn correctionCheckingResultWithRange_replacementString_alternativeStrings(
        range: NSRange,
        new: Option<&AnyObject>,
        alternatives: Option<&AnyObject>,
    ) -> Retained<Self> {
        let details = [
            (ns!("NSReplacementString"), new),
            (ns!("NSAlternativeStrings"), alternatives),
        ];
        simple(Kind::CORRECTION, range, &details)
    }
}
