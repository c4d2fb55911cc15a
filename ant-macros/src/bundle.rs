//! A module's *bundle*: its own source, and the source of every file and module that it uses.
//!
//! A macro that imports the module receives the whole bundle, so it reads none of the library's files and needs none
//! of the library's dependencies.

use ant_core::loader::Request;
use ant_core::{Source, SourceKey};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{LitBool, LitInt, LitStr, braced, bracketed};

use crate::text::SpanMap;

/// The sources of a module and of its dependencies. The module's own source comes first.
pub struct Bundle(pub Vec<BundledSource>);

impl Bundle {
    /// Returns the module's own source.
    pub fn root(&self) -> &BundledSource {
        &self.0[0]
    }
}

pub struct BundledSource {
    /// The number in the source's key. It is the same in every crate that the source reaches.
    pub key: u64,
    pub source: Source,
    /// Each `use` in the source, with the key of the source that it imports.
    pub uses: Vec<(Request, u64)>,
    /// The spans of the source's Rust tokens. A file has none.
    pub spans: SpanMap,
}

/// Writes `{ key name text in_rust [is_file request key ...] [offset ...] }`. Each offset has the span of its token.
impl ToTokens for BundledSource {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let BundledSource { key, source, uses, spans } = self;
        let name = source.name();
        let text = source.text();
        let in_rust = source.is_in_rust();
        let uses = uses.iter().map(|(request, key)| match request {
            Request::File(name) => quote!(true #name #key),
            Request::Module(path) => quote!(false #path #key),
        });
        let offsets = spans.0.iter().map(|&(offset, span)| {
            let mut offset = Literal::usize_unsuffixed(offset);
            offset.set_span(span);
            offset
        });
        tokens.extend(quote!({ #key #name #text #in_rust [#(#uses)*] [#(#offsets)*] }));
    }
}

impl Parse for BundledSource {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (fields, uses, offsets);
        braced!(fields in input);
        let key = parse_key(&fields)?;
        let name: LitStr = fields.parse()?;
        let text: LitStr = fields.parse()?;
        let in_rust: LitBool = fields.parse()?;
        bracketed!(uses in fields);
        bracketed!(offsets in fields);

        let source = Source::new(name.value(), &text.value()).with_key(SourceKey::Stored(key));
        Ok(BundledSource {
            key,
            source: if in_rust.value { source.in_rust() } else { source },
            uses: parse_all(&uses, parse_use)?,
            spans: SpanMap(parse_all(&offsets, parse_offset)?),
        })
    }
}

fn parse_key(input: ParseStream) -> syn::Result<u64> {
    input.parse::<LitInt>()?.base10_parse()
}

fn parse_use(input: ParseStream) -> syn::Result<(Request, u64)> {
    let is_file: LitBool = input.parse()?;
    let name = input.parse::<LitStr>()?.value().into();
    let request = if is_file.value { Request::File(name) } else { Request::Module(name) };
    Ok((request, parse_key(input)?))
}

fn parse_offset(input: ParseStream) -> syn::Result<(usize, proc_macro2::Span)> {
    let offset: LitInt = input.parse()?;
    Ok((offset.base10_parse()?, offset.span()))
}

impl ToTokens for Bundle {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Bundle(sources) = self;
        tokens.extend(quote!([#(#sources)*]));
    }
}

impl Parse for Bundle {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let sources;
        bracketed!(sources in input);
        parse_all(&sources, BundledSource::parse).map(Bundle)
    }
}

pub fn parse_all<T>(input: ParseStream, parse: fn(ParseStream) -> syn::Result<T>) -> syn::Result<Vec<T>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        items.push(parse(input)?);
    }
    Ok(items)
}
