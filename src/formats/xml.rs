//! A thin cursor over quick-xml, whose errors give their line.

use std::fmt::Display;
use std::str::FromStr;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::{Error, Result, invalid};
use crate::formats::text::excerpt;
use crate::formats::text_body::TextBody;
use crate::job;
use crate::limits::MAX_NESTING;

#[derive(Clone)]
pub struct Cursor<'a> {
    reader: Reader<&'a [u8]>,
    input: TextBody<'a>,
    depth: usize,
    /// The text after the last call of `line`, so that lines are not counted from the top again.
    unnumbered: TextBody<'a>,
}

enum XmlNode<'a> {
    Element(BytesStart<'a>),
    Text(std::borrow::Cow<'a, str>),
}

impl<'a> Cursor<'a> {
    pub fn new(input: &TextBody<'a>) -> Self {
        let mut reader = Reader::from_str(input.body);
        reader.config_mut().expand_empty_elements = true;
        Self { reader, input: *input, depth: 0, unnumbered: *input }
    }

    /// The number of the line that the cursor is on.
    pub fn line(&mut self) -> usize {
        let rest =
            self.input.body.get(self.reader.buffer_position() as usize..).unwrap_or_default();
        let line = self.unnumbered.line_at(self.unnumbered.body.len() - rest.len());
        self.unnumbered = TextBody { title: None, body: rest, skipped: line - 1 };
        line
    }

    pub fn error(&self, cause: impl Display) -> Error {
        invalid!("line {}: {cause}", self.input.line_at(self.reader.buffer_position() as usize))
    }

    /// The next node inside the element that the cursor is in, or `None` at its end. If the node is
    /// an element, the cursor enters it, and the caller must read it to its end.
    fn node(&mut self) -> Result<Option<XmlNode<'a>>> {
        loop {
            job::checkpoint();
            match self.reader.read_event().map_err(|cause| self.error(cause))? {
                Event::Start(_) if self.depth == MAX_NESTING => {
                    return Err(self.error(format_args!(
                        "the elements nest deeper than the limit of {MAX_NESTING}"
                    )));
                }
                Event::Start(element) => {
                    self.depth += 1;
                    return Ok(Some(XmlNode::Element(element)));
                }
                Event::End(_) => {
                    self.depth = self.depth.saturating_sub(1);
                    return Ok(None);
                }
                Event::Text(text) => return Ok(Some(XmlNode::Text(text.into_inner()))),
                Event::CData(text) => return Ok(Some(XmlNode::Text(text.into_inner()))),
                Event::GeneralRef(name) => {
                    let reference = format!("&{};", name.into_inner());
                    let text = unescape(&reference).map_err(|cause| self.error(cause))?;
                    return Ok(Some(XmlNode::Text(text.into_owned().into())));
                }
                Event::Eof => return Err(self.error("the file ends early")),
                _ => {}
            }
        }
    }

    /// Like [`Self::node`], but passes over text.
    pub fn child(&mut self) -> Result<Option<BytesStart<'a>>> {
        while let Some(node) = self.node()? {
            if let XmlNode::Element(element) = node {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// The text in the rest of the element that the cursor is in.
    pub fn inner_text(&mut self) -> Result<String> {
        let mut text = String::new();
        while let Some(node) = self.node()? {
            match node {
                XmlNode::Text(more) => text += &more,
                XmlNode::Element(_) => self.leave()?,
            }
        }
        Ok(if text.contains('\r') { text.replace("\r\n", "\n") } else { text })
    }

    /// Passes over the rest of the element that the cursor is in.
    pub fn leave(&mut self) -> Result<()> {
        while self.child()?.is_some() {
            self.leave()?;
        }
        Ok(())
    }

    pub fn text(&self, element: &BytesStart, name: &str) -> Result<Option<String>> {
        let Some(attribute) = element.try_get_attribute(name).map_err(|cause| self.error(cause))?
        else {
            return Ok(None);
        };
        let value = attribute
            .normalized_value(XmlVersion::Implicit1_0)
            .map_err(|cause| self.error(cause))?;
        Ok(Some(value.into_owned()))
    }

    pub fn number<T: FromStr>(&self, element: &BytesStart, name: &str) -> Result<Option<T>> {
        let parse = |text: String| {
            let refuse =
                |_| self.error(format_args!("{name}={} is not a possible number", excerpt(&text)));
            text.trim().parse().map_err(refuse)
        };
        self.text(element, name)?.map(parse).transpose()
    }

    pub fn required<T: FromStr>(&self, element: &BytesStart, name: &str) -> Result<T> {
        self.number(element, name)?
            .ok_or_else(|| self.error(format_args!("<{}> has no {name}", element.name().0)))
    }
}
