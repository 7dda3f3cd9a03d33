//! An attributed string from Markdown: CommonMark, with tables and strikethrough.

use std::ops::Range;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, Options, Parser, Tag};

use crate::prelude::*;

string_constants! {
    NSInlinePresentationIntentAttributeName = "NSInlinePresentationIntent",
    NSAlternateDescriptionAttributeName = "NSAlternateDescription",
    NSImageURLAttributeName = "NSImageURL",
    NSLanguageIdentifierAttributeName = "NSLanguage",
    NSMarkdownSourcePositionAttributeName = "NSMarkdownSourcePosition",
    NSPresentationIntentAttributeName = "NSPresentationIntent",
}

/// How deeply blocks and spans may nest.
const DEEPEST: usize = 512;

const EMPHASIZED: usize = 1 << 0;
const STRONGLY_EMPHASIZED: usize = 1 << 1;
const CODE: usize = 1 << 2;
const STRIKETHROUGH: usize = 1 << 5;
const SOFT_BREAK: usize = 1 << 6;
const LINE_BREAK: usize = 1 << 7;
const INLINE_HTML: usize = 1 << 8;
const BLOCK_HTML: usize = 1 << 9;

type Kind = NSPresentationIntentKind;
type Syntax = NSAttributedStringMarkdownInterpretedSyntax;
type ParsingOptions = NSAttributedStringMarkdownParsingOptions;

/// What holds for the text inside an open tag.
#[derive(Clone, Default)]
struct Context {
    block: Option<Retained<NSPresentationIntent>>,
    inline: usize,
    link: Option<Retained<NSURL>>,
    image: Option<Retained<NSURL>>,
    /// The number of the next item, row or cell.
    next_number: isize,
    /// An item of a tight list has text with no paragraph around it, and a Mac gives that one.
    lacks_paragraph: bool,
}

struct Reader<'a> {
    options: &'a ParsingOptions,
    base: Option<&'a NSURL>,
    output: Retained<NSMutableAttributedString>,
    context: Context,
    outer: Vec<Context>,
    blocks: isize,
    implied_paragraph: Option<Retained<NSPresentationIntent>>,
    line_starts: Vec<usize>,
    /// What was put around each line so that it begins no block.
    guard: Option<char>,
}

impl Reader<'_> {
    fn new_block(
        &mut self,
        kind: Kind,
        number: isize,
        detail: Option<Id>,
    ) -> Retained<NSPresentationIntent> {
        self.blocks += 1;
        self.implied_paragraph = None;
        NSPresentationIntent::of(
            kind,
            self.blocks,
            number,
            detail.as_deref(),
            self.context.block.as_deref(),
        )
    }

    fn enter_block(&mut self, kind: Kind, number: isize, detail: Option<Id>) {
        self.context.block = Some(self.new_block(kind, number, detail));
        self.context.lacks_paragraph = kind == Kind::LIST_ITEM;
        self.context.next_number = 0;
    }

    fn open(&mut self, tag: Tag) {
        let number = self.context.next_number;
        self.context.next_number += 1;
        self.outer.push(self.context.clone());
        let url = |text: &str| {
            NSURL::URLWithString_relativeToURL(NSURL::CLASS, Some(&NSString::of(text)), self.base)
        };
        match tag {
            Tag::Emphasis => self.context.inline |= EMPHASIZED,
            Tag::Strong => self.context.inline |= STRONGLY_EMPHASIZED,
            Tag::Strikethrough => self.context.inline |= STRIKETHROUGH,
            Tag::HtmlBlock => self.context.inline |= BLOCK_HTML,
            Tag::Link { dest_url, .. } => self.context.link = url(&dest_url),
            Tag::Image { dest_url, .. } => self.context.image = url(&dest_url),
            _ if self.guard.is_some() => {}
            Tag::Paragraph => self.enter_block(Kind::PARAGRAPH, 0, None),
            Tag::Heading { level, .. } => self.enter_block(Kind::HEADER, level as isize, None),
            Tag::BlockQuote(_) => self.enter_block(Kind::BLOCK_QUOTE, 0, None),
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) if !language.is_empty() => {
                self.enter_block(Kind::CODE_BLOCK, 0, Some(NSString::of(&language).cast()));
            }
            Tag::CodeBlock(_) => self.enter_block(Kind::CODE_BLOCK, 0, None),
            Tag::List(first) => {
                self.enter_block(
                    first.map_or(Kind::UNORDERED_LIST, |_| Kind::ORDERED_LIST),
                    0,
                    None,
                );
                self.context.next_number = first.unwrap_or(1) as isize;
            }
            Tag::Item => self.enter_block(Kind::LIST_ITEM, number, None),
            Tag::Table(columns) => {
                let side = |column: &Alignment| match column {
                    Alignment::Center => 1,
                    Alignment::Right => 2,
                    Alignment::Left | Alignment::None => 0,
                };
                let sides = NSArray::of(columns.iter().map(|it| NSNumber::of(side(it)).cast()));
                self.enter_block(Kind::TABLE, columns.len() as isize, Some(sides.cast()));
            }
            Tag::TableHead => self.enter_block(Kind::TABLE_HEADER_ROW, 0, None),
            Tag::TableRow => self.enter_block(Kind::TABLE_ROW, number, None),
            Tag::TableCell => self.enter_block(Kind::TABLE_CELL, number, None),
            _ => {}
        }
    }

    fn position(&self, bytes: &Range<usize>) -> Id {
        let place = |offset: usize| {
            let line = self.line_starts.partition_point(|&start| start <= offset);
            let column = (offset - self.line_starts[line - 1])
                .saturating_sub(self.guard.map_or(0, char::len_utf8));
            (line as isize, column as isize + 1)
        };
        let (start, end) = (place(bytes.start), place(bytes.end.saturating_sub(1)));
        NSAttributedStringMarkdownSourcePosition::alloc()
            .initWithStartLine_startColumn_endLine_endColumn(start.0, start.1, end.0, end.1)
            .cast()
    }

    fn add(&mut self, text: &str, inline: usize, bytes: &Range<usize>) {
        if self.context.lacks_paragraph && self.implied_paragraph.is_none() {
            self.implied_paragraph = Some(self.new_block(Kind::PARAGRAPH, 0, None));
        }
        let (context, inline) = (&self.context, self.context.inline | inline);
        let block = if context.lacks_paragraph {
            &self.implied_paragraph
        } else {
            &context.block
        };
        let attributes: [(&NSString, Option<Id>); _] = [
            (
                &NSPresentationIntentAttributeName,
                block.clone().map(Retained::cast),
            ),
            (
                &NSInlinePresentationIntentAttributeName,
                (inline != 0).then(|| NSNumber::of(inline).cast()),
            ),
            (ns!("NSLink"), context.link.clone().map(Retained::cast)),
            (
                &NSImageURLAttributeName,
                context.image.clone().map(Retained::cast),
            ),
            (
                &NSLanguageIdentifierAttributeName,
                self.options.languageCode().map(Retained::cast),
            ),
            (
                &NSMarkdownSourcePositionAttributeName,
                self.options
                    .appliesSourcePositionAttributes()
                    .then(|| self.position(bytes)),
            ),
        ];
        let attributes = NSDictionary::of(
            attributes
                .into_iter()
                .filter_map(|(name, value)| Some((name.to_id(), value?))),
        );
        let text = NSString::of(&text.replace(self.guard.as_slice(), ""));
        self.output.appendAttributedString(
            &NSAttributedString::alloc().initWithString_attributes(&text, Some(&attributes)),
        );
    }

    fn take(&mut self, event: Event, bytes: &Range<usize>) {
        let keeps_lines =
            self.options.interpretedSyntax() == Syntax::INLINE_ONLY_PRESERVING_WHITESPACE;
        match event {
            Event::Start(tag) => self.open(tag),
            Event::End(_) => self.context = self.outer.pop().unwrap_or_default(),
            Event::Text(text) | Event::Html(text) => self.add(&text, 0, bytes),
            Event::Code(text) => self.add(&text, CODE, bytes),
            Event::InlineHtml(text) => self.add(&text, INLINE_HTML, bytes),
            Event::SoftBreak if keeps_lines => self.add("\n", 0, bytes),
            Event::SoftBreak => self.add(" ", SOFT_BREAK, bytes),
            Event::HardBreak => self.add("\n", LINE_BREAK, bytes),
            Event::Rule => {
                let outer = self.context.clone();
                self.enter_block(Kind::THEMATIC_BREAK, 0, None);
                self.add("\u{2e3b}", 0, bytes);
                self.context = outer;
            }
            _ => {}
        }
    }
}

/// `None` if it nests too deeply.
fn read(
    source: &str,
    options: &ParsingOptions,
    base: Option<&NSURL>,
) -> Option<Retained<NSMutableAttributedString>> {
    let syntax = options.interpretedSyntax();
    // Punctuation leaves the meaning of `_` and `*` beside it as it is at the start of a line.
    let unused = ('\u{2e00}'..='\u{2e2e}').find(|&mark| !source.contains(mark));
    let guard = if syntax == Syntax::FULL {
        None
    } else {
        Some(unused?)
    };
    let guarded = guard.map(|guard| {
        let line = |line: &str| match syntax {
            Syntax::INLINE_ONLY => format!("{guard}{}", line.trim_start()),
            _ => format!("{guard}{line}{guard}"),
        };
        source
            .split('\n')
            .map(|it| line(it.trim_end_matches('\r')))
            .collect::<Vec<_>>()
            .join("\n")
    });
    let source = guarded.as_deref().unwrap_or(source);
    let mut reader = Reader {
        options,
        base,
        output: NSMutableAttributedString::new(),
        context: Context::default(),
        outer: Vec::new(),
        blocks: 0,
        implied_paragraph: None,
        line_starts: [0]
            .into_iter()
            .chain(source.match_indices('\n').map(|(at, _)| at + 1))
            .collect(),
        guard,
    };
    for (event, bytes) in Parser::new_ext(
        source,
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH,
    )
    .into_offset_iter()
    {
        reader.take(event, &bytes);
        (reader.outer.len() <= DEEPEST).then_some(())?;
    }
    Some(reader.output)
}

#[methods]
impl NSAttributedString {
    pub fn initWithMarkdownString_options_baseURL_error(
        &self,
        markdown: &NSString,
        options: Option<&ParsingOptions>,
        base: Option<&NSURL>,
    ) -> Result<Retained<Self>> {
        let options = options.map_or_else(ParsingOptions::new, ParsingOptions::retained);
        let text = read(&markdown.text(), &options, base).ok_or_else(|| {
            let reason = string!("The Markdown nests more than {DEEPEST} deep.");
            NSError::cocoa(
                NSFileReadCorruptFileError,
                &[(&NSDebugDescriptionErrorKey, &reason)],
            )
        })?;
        Ok(self.initWithAttributedString(Some(&text)))
    }

    pub fn initWithMarkdown_options_baseURL_error(
        &self,
        markdown: &NSData,
        options: Option<&ParsingOptions>,
        base: Option<&NSURL>,
    ) -> Result<Retained<Self>> {
        let text = NSString::alloc().initWithData_encoding(Some(markdown), NSStringEncoding::UTF8);
        let text =
            text.ok_or_else(|| NSError::cocoa(NSFileReadInapplicableStringEncodingError, &[]))?;
        self.initWithMarkdownString_options_baseURL_error(&text, options, base)
    }

    fn initWithContentsOfMarkdownFileAtURL_options_baseURL_error(
        &self,
        file: &NSURL,
        options: Option<&ParsingOptions>,
        base: Option<&NSURL>,
    ) -> Result<Retained<Self>> {
        let markdown =
            NSData::alloc().initWithContentsOfURL_options_error(file, Default::default())?;
        self.initWithMarkdown_options_baseURL_error(&markdown, options, base)
    }
}
