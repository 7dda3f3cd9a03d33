//! NSCalendar's calculations, as a program asks for them.

use std::ops::RangeInclusive;

use super::units::Unit::{self, *};
use super::{Fields, Reckoner, UNDEFINED};
use crate::prelude::*;

#[block]
type Visitor = fn(Option<&NSDate>, bool, Out<bool>);

/// A Mac takes a nil date for the start of 2001.
fn time(date: Option<&NSDate>) -> f64 {
    date.map_or(0.0, NSDate::seconds)
}

fn as_range(values: Option<RangeInclusive<i64>>) -> NSRange {
    values.map_or(NSRange::new(NOT_FOUND, NOT_FOUND), |values| {
        NSRange::new(
            *values.start() as usize,
            (values.end() - values.start() + 1) as usize,
        )
    })
}

fn report(span: Option<(f64, f64)>, start: Out<Retained<NSDate>>, length: Out<f64>) -> bool {
    span.inspect(|span| {
        start.set(NSDate::at(span.0));
        length.set(span.1);
    })
    .is_some()
}

impl NSCalendar {
    fn reckoner_for(&self, components: &NSDateComponents) -> Reckoner {
        self.reckoner()
            .in_zone(components.timeZone().map(|zone| zone.rules()))
    }

    fn get(&self, date: Option<&NSDate>, wanted: [(Unit, MarkedOut<isize>); 4]) {
        let reckoner = self.reckoner();
        let moment = reckoner.moment(time(date));
        for (unit, out) in wanted.into_iter().filter(|(_, out)| out.is_wanted()) {
            out.set(reckoner.value(unit, &moment) as isize);
        }
    }

    fn date_with(
        &self,
        values: impl IntoIterator<Item = (Unit, isize)>,
    ) -> Option<Retained<NSDate>> {
        self.reckoner().time_of(&Fields::of(values)).map(NSDate::at)
    }

    fn next(
        &self,
        after: f64,
        pattern: &Fields,
        options: NSCalendarOptions,
    ) -> Option<Retained<NSDate>> {
        self.reckoner()
            .search(pattern, after, options)
            .map(|found| NSDate::at(found.time))
    }

    fn is_days_from_today(&self, date: Option<&NSDate>, days: i64) -> bool {
        let reckoner = self.reckoner();
        date.is_some() && reckoner.day(time(date)) == reckoner.day(NSDate::current_seconds()) + days
    }
}

#[methods]
impl NSCalendar {
    pub fn minimumRangeOfUnit(&self, unit: NSCalendarUnit) -> NSRange {
        as_range(Unit::of(unit).map(|unit| self.reckoner().limits(unit, false)))
    }

    pub fn maximumRangeOfUnit(&self, unit: NSCalendarUnit) -> NSRange {
        as_range(Unit::of(unit).map(|unit| self.reckoner().limits(unit, true)))
    }

    pub fn rangeOfUnit_inUnit_forDate(
        &self,
        smaller: NSCalendarUnit,
        larger: NSCalendarUnit,
        date: Option<&NSDate>,
    ) -> NSRange {
        as_range(
            Unit::of(smaller)
                .zip(Unit::of(larger))
                .and_then(|(smaller, larger)| self.reckoner().range(smaller, larger, time(date))),
        )
    }

    pub fn ordinalityOfUnit_inUnit_forDate(
        &self,
        smaller: NSCalendarUnit,
        larger: NSCalendarUnit,
        date: Option<&NSDate>,
    ) -> usize {
        let units = Unit::of(smaller).zip(Unit::of(larger));
        units
            .and_then(|(smaller, larger)| self.reckoner().ordinality(smaller, larger, time(date)))
            .map_or(NOT_FOUND, |number| number as usize)
    }

    pub fn rangeOfUnit_startDate_interval_forDate(
        &self,
        unit: NSCalendarUnit,
        start: Out<Retained<NSDate>>,
        length: Out<f64>,
        date: Option<&NSDate>,
    ) -> bool {
        report(
            Unit::of(unit).and_then(|unit| self.reckoner().span(unit, time(date))),
            start,
            length,
        )
    }

    pub fn dateFromComponents(
        &self,
        components: Option<&NSDateComponents>,
    ) -> Option<Retained<NSDate>> {
        self.reckoner_for(components?)
            .time_of(&components?.fields())
            .map(NSDate::at)
    }

    pub fn components_fromDate(
        &self,
        units: NSCalendarUnit,
        date: Option<&NSDate>,
    ) -> Retained<NSDateComponents> {
        let components = NSDateComponents::of(self.reckoner().fields(units, time(date)));
        if units.contains(NSCalendarUnit::CALENDAR) {
            components.setCalendar(Some(self));
        }
        if units.contains(NSCalendarUnit::TIME_ZONE) {
            components.setTimeZone(Some(&self.timeZone()));
        }
        components
    }

    fn componentsInTimeZone_fromDate(
        &self,
        zone: Option<&NSTimeZone>,
        date: Option<&NSDate>,
    ) -> Retained<NSDateComponents> {
        let calendar = self.copy().cast::<Self>();
        if zone.is_some() {
            calendar.setTimeZone(zone);
        }
        calendar.components_fromDate(!Unit::flags(&[Week, DayOfYear]), date)
    }

    pub fn component_fromDate(&self, unit: NSCalendarUnit, date: Option<&NSDate>) -> isize {
        let reckoner = self.reckoner();
        let moment = reckoner.moment(time(date));
        match Unit::of(unit) {
            Some(unit) => reckoner.value(unit, &moment) as isize,
            None if unit == NSCalendarUnit::IS_LEAP_MONTH => moment.date.is_leap_month.into(),
            None => UNDEFINED,
        }
    }

    fn getEra_year_month_day_fromDate(
        &self,
        era: MarkedOut<isize>,
        year: MarkedOut<isize>,
        month: MarkedOut<isize>,
        day: MarkedOut<isize>,
        date: Option<&NSDate>,
    ) {
        self.get(date, [(Era, era), (Year, year), (Month, month), (Day, day)]);
    }

    fn getEra_yearForWeekOfYear_weekOfYear_weekday_fromDate(
        &self,
        era: MarkedOut<isize>,
        year: MarkedOut<isize>,
        week: MarkedOut<isize>,
        weekday: MarkedOut<isize>,
        date: Option<&NSDate>,
    ) {
        self.get(
            date,
            [
                (Era, era),
                (WeekYear, year),
                (WeekOfYear, week),
                (Weekday, weekday),
            ],
        );
    }

    fn getHour_minute_second_nanosecond_fromDate(
        &self,
        hour: MarkedOut<isize>,
        minute: MarkedOut<isize>,
        second: MarkedOut<isize>,
        nanosecond: MarkedOut<isize>,
        date: Option<&NSDate>,
    ) {
        self.get(
            date,
            [
                (Hour, hour),
                (Minute, minute),
                (Second, second),
                (Nanosecond, nanosecond),
            ],
        );
    }

    fn dateWithEra_year_month_day_hour_minute_second_nanosecond(
        &self,
        era: isize,
        year: isize,
        month: isize,
        day: isize,
        hour: isize,
        minute: isize,
        second: isize,
        nanosecond: isize,
    ) -> Option<Retained<NSDate>> {
        let units = [Era, Year, Month, Day, Hour, Minute, Second, Nanosecond];
        self.date_with(
            units
                .into_iter()
                .zip([era, year, month, day, hour, minute, second, nanosecond]),
        )
    }

    fn dateWithEra_yearForWeekOfYear_weekOfYear_weekday_hour_minute_second_nanosecond(
        &self,
        era: isize,
        year: isize,
        week: isize,
        weekday: isize,
        hour: isize,
        minute: isize,
        second: isize,
        nanosecond: isize,
    ) -> Option<Retained<NSDate>> {
        let units = [
            Era, WeekYear, WeekOfYear, Weekday, Hour, Minute, Second, Nanosecond,
        ];
        self.date_with(
            units
                .into_iter()
                .zip([era, year, week, weekday, hour, minute, second, nanosecond]),
        )
    }

    pub fn dateByAddingComponents_toDate_options(
        &self,
        amounts: Option<&NSDateComponents>,
        date: Option<&NSDate>,
        options: NSCalendarOptions,
    ) -> Option<Retained<NSDate>> {
        let wraps = options.contains(NSCalendarOptions::WRAP_COMPONENTS);
        self.reckoner_for(amounts?)
            .add_fields(time(date), &amounts?.fields(), wraps)
            .map(NSDate::at)
    }

    pub fn dateByAddingUnit_value_toDate_options(
        &self,
        unit: NSCalendarUnit,
        amount: isize,
        date: Option<&NSDate>,
        options: NSCalendarOptions,
    ) -> Option<Retained<NSDate>> {
        let wraps = options.contains(NSCalendarOptions::WRAP_COMPONENTS);
        self.reckoner()
            .add_fields(time(date), &Fields::of([(Unit::of(unit)?, amount)]), wraps)
            .map(NSDate::at)
    }

    pub fn components_fromDate_toDate_options(
        &self,
        units: NSCalendarUnit,
        from: Option<&NSDate>,
        to: Option<&NSDate>,
        _options: NSCalendarOptions,
    ) -> Retained<NSDateComponents> {
        NSDateComponents::of(self.reckoner().difference(units, time(from), time(to)))
    }

    fn components_fromDateComponents_toDateComponents_options(
        &self,
        units: NSCalendarUnit,
        from: &NSDateComponents,
        to: &NSDateComponents,
        options: NSCalendarOptions,
    ) -> Option<Retained<NSDateComponents>> {
        let date = |components: &NSDateComponents| {
            components
                .calendar()
                .as_deref()
                .unwrap_or(self)
                .dateFromComponents(Some(components))
        };
        Some(self.components_fromDate_toDate_options(
            units,
            Some(&*date(from)?),
            Some(&*date(to)?),
            options,
        ))
    }

    pub fn startOfDayForDate(&self, date: Option<&NSDate>) -> Retained<NSDate> {
        let reckoner = self.reckoner();
        NSDate::at(reckoner.zone.start_of_day(reckoner.day(time(date))))
    }

    pub fn compareDate_toDate_toUnitGranularity(
        &self,
        first: Option<&NSDate>,
        second: Option<&NSDate>,
        units: NSCalendarUnit,
    ) -> NSComparisonResult {
        let shortest = Unit::each_in(units).next_back();
        shortest.map_or(NSComparisonResult::SAME, |unit| {
            self.reckoner()
                .compare(time(first), time(second), unit)
                .into()
        })
    }

    pub fn isDate_equalToDate_toUnitGranularity(
        &self,
        first: Option<&NSDate>,
        second: Option<&NSDate>,
        units: NSCalendarUnit,
    ) -> bool {
        self.compareDate_toDate_toUnitGranularity(first, second, units) == NSComparisonResult::SAME
    }

    fn isDate_inSameDayAsDate(&self, first: Option<&NSDate>, second: Option<&NSDate>) -> bool {
        self.isDate_equalToDate_toUnitGranularity(first, second, Day.flag())
    }

    fn isDateInToday(&self, date: Option<&NSDate>) -> bool {
        self.is_days_from_today(date, 0)
    }

    fn isDateInYesterday(&self, date: Option<&NSDate>) -> bool {
        self.is_days_from_today(date, -1)
    }

    fn isDateInTomorrow(&self, date: Option<&NSDate>) -> bool {
        self.is_days_from_today(date, 1)
    }

    fn isDateInWeekend(&self, date: Option<&NSDate>) -> bool {
        let reckoner = self.reckoner();
        reckoner.weeks().is_weekend(reckoner.day(time(date)))
    }

    fn rangeOfWeekendStartDate_interval_containingDate(
        &self,
        start: MarkedOut<Retained<NSDate>>,
        length: MarkedOut<f64>,
        date: Option<&NSDate>,
    ) -> bool {
        let reckoner = self.reckoner();
        report(reckoner.weekend(reckoner.day(time(date))), *start, *length)
    }

    fn nextWeekendStartDate_interval_options_afterDate(
        &self,
        start: MarkedOut<Retained<NSDate>>,
        length: MarkedOut<f64>,
        options: NSCalendarOptions,
        date: Option<&NSDate>,
    ) -> bool {
        report(
            self.reckoner()
                .next_weekend(time(date), options.direction()),
            *start,
            *length,
        )
    }

    fn enumerateDatesStartingAfterDate_matchingComponents_options_usingBlock(
        &self,
        start: &NSDate,
        pattern: &NSDateComponents,
        options: NSCalendarOptions,
        visitor: &Visitor,
    ) {
        let (reckoner, pattern, stop) = (
            self.reckoner(),
            pattern.fields(),
            OutSlot::<bool>::default(),
        );
        let mut from = start.seconds();
        while let Some(found) = reckoner.search(&pattern, from, options) {
            visitor.call(Some(&NSDate::at(found.time)), found.is_exact, stop.out());
            if stop.get() {
                return;
            }
            from = found.time;
        }
        visitor.call(None, false, stop.out());
    }

    fn nextDateAfterDate_matchingComponents_options(
        &self,
        date: Option<&NSDate>,
        pattern: &NSDateComponents,
        options: NSCalendarOptions,
    ) -> Option<Retained<NSDate>> {
        self.next(time(date), &pattern.fields(), options)
    }

    fn nextDateAfterDate_matchingUnit_value_options(
        &self,
        date: Option<&NSDate>,
        unit: NSCalendarUnit,
        value: isize,
        options: NSCalendarOptions,
    ) -> Option<Retained<NSDate>> {
        self.next(time(date), &Fields::of([(Unit::of(unit)?, value)]), options)
    }

    fn nextDateAfterDate_matchingHour_minute_second_options(
        &self,
        date: Option<&NSDate>,
        hour: isize,
        minute: isize,
        second: isize,
        options: NSCalendarOptions,
    ) -> Option<Retained<NSDate>> {
        self.next(
            time(date),
            &Fields::of([(Hour, hour), (Minute, minute), (Second, second)]),
            options,
        )
    }

    fn dateBySettingUnit_value_ofDate_options(
        &self,
        unit: NSCalendarUnit,
        value: isize,
        date: Option<&NSDate>,
        options: NSCalendarOptions,
    ) -> Option<Retained<NSDate>> {
        match self.component_fromDate(unit, date) == value {
            true => date.map(ObjectType::retained),
            false => self.next(time(date), &Fields::of([(Unit::of(unit)?, value)]), options),
        }
    }

    fn dateBySettingHour_minute_second_ofDate_options(
        &self,
        hour: isize,
        minute: isize,
        second: isize,
        date: Option<&NSDate>,
        options: NSCalendarOptions,
    ) -> Option<Retained<NSDate>> {
        let pattern = Fields::of([(Hour, hour), (Minute, minute), (Second, second)]);
        self.next(
            self.startOfDayForDate(date).seconds() - 0.5,
            &pattern,
            options - NSCalendarOptions::SEARCH_BACKWARDS,
        )
    }

    pub fn date_matchesComponents(
        &self,
        date: Option<&NSDate>,
        components: &NSDateComponents,
    ) -> bool {
        self.reckoner_for(components)
            .matches(&components.fields(), time(date))
    }
}
