//! The requests that only ask about a file.

use fsm_ide::{Heading, NameKind};
use gen_lsp_types::{
    BaseSymbolInformation, Definition, DefinitionParams, DefinitionResponse, DocumentHighlight,
    DocumentHighlightParams, DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse,
    FoldingRange, FoldingRangeKind, FoldingRangeParams, Hover, HoverParams, Location,
    MarkupContent, MarkupKind, Position, ReferenceParams, SemanticToken, SemanticTokens,
    SemanticTokensParams, SymbolInformation, SymbolKind, Uri,
};

use super::capabilities::{Client, token_type};
use super::lines::Lines;
use super::server::{Answer, Server};

pub(super) fn create_markup(value: String, is_markdown: bool) -> MarkupContent {
    let kind = if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    MarkupContent { kind, value }
}

impl Server {
    pub(super) fn hover(&mut self, asked: &HoverParams) -> Answer<Hover> {
        let (path, lines, offset) = self.documents.cursor(&asked.text_document_position_params)?;
        Ok(self.documents.workspace.hover(&path, offset).map(|hover| {
            // No run of backticks in the file can end this fence.
            let longest = hover.facts.split(|each| each != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest.max(2) + 1);
            let is_markdown = self.client.supports_hover_markdown;
            let text = if is_markdown {
                format!("{fence}text\n{}\n{fence}\n{}", hover.facts, hover.help)
            } else {
                format!("{}\n\n{}", hover.facts, hover.help).trim_end().into()
            };
            Hover::new(create_markup(text, is_markdown).into(), Some(lines.range(&hover.range)))
        }))
    }

    pub(super) fn definition(&mut self, asked: &DefinitionParams) -> Answer<DefinitionResponse> {
        let (path, _, offset) = self.documents.cursor(&asked.text_document_position_params)?;
        let locations =
            self.documents.locations(&self.documents.workspace.definitions(&path, offset))?;
        Ok(Some(Definition::LocationList(locations).into()))
    }

    pub(super) fn references(&mut self, asked: &ReferenceParams) -> Answer<Vec<Location>> {
        let (path, _, offset) = self.documents.cursor(&asked.text_document_position_params)?;
        let found = self.documents.workspace.references(&path, offset).into_iter();
        let wanted = found
            .filter(|(_, is_declaration)| asked.context.include_declaration || !is_declaration);
        self.documents.locations(&wanted.map(|(site, _)| site).collect::<Vec<_>>()).map(Some)
    }

    pub(super) fn highlights(
        &mut self,
        asked: &DocumentHighlightParams,
    ) -> Answer<Vec<DocumentHighlight>> {
        let (path, lines, offset) = self.documents.cursor(&asked.text_document_position_params)?;
        let ranges = self.documents.workspace.highlights(&path, offset);
        Ok(Some(
            ranges.iter().map(|range| DocumentHighlight::new(lines.range(range), None)).collect(),
        ))
    }

    pub(super) fn outline(
        &mut self,
        asked: &DocumentSymbolParams,
    ) -> Answer<DocumentSymbolResponse> {
        let (path, lines) = self.documents.document(&asked.text_document.uri)?;
        let nested = symbols(&lines, self.documents.workspace.outline(&path), &self.client);
        if self.client.supports_nested_symbols {
            return Ok(Some(nested.into()));
        }
        Ok(Some(flatten_symbols(nested, None, &asked.text_document.uri).into()))
    }

    pub(super) fn folds(&mut self, asked: &FoldingRangeParams) -> Answer<Vec<FoldingRange>> {
        let (path, lines) = self.documents.document(&asked.text_document.uri)?;
        let folds = self.documents.workspace.folds(&path).into_iter().map(|fold| {
            let range = lines.range(&fold.range);
            let kind = fold.is_comment.then_some(FoldingRangeKind::Comment);
            FoldingRange {
                start_line: range.start.line,
                end_line: range.end.line,
                kind,
                ..FoldingRange::default()
            }
        });
        let mut folds: Vec<_> = folds.collect();
        // An editor has one handle for each line.
        folds.dedup_by_key(|fold| fold.start_line);
        Ok(Some(folds))
    }

    pub(super) fn colours(&mut self, asked: &SemanticTokensParams) -> Answer<SemanticTokens> {
        let (path, lines) = self.documents.document(&asked.text_document.uri)?;
        let mut last = Position::default();
        let tokens = self.documents.workspace.colours(&path).into_iter().map(|(bytes, colour)| {
            let range = lines.range(&bytes);
            let before = std::mem::replace(&mut last, range.start);
            SemanticToken {
                delta_line: last.line - before.line,
                delta_start: last.character
                    - if last.line == before.line { before.character } else { 0 },
                length: range.end.character - last.character,
                token_type: token_type(colour),
                token_modifiers_bitset: 0,
            }
        });
        Ok(Some(SemanticTokens { result_id: None, data: tokens.collect() }))
    }
}

fn symbols(lines: &Lines, headings: Vec<Heading>, client: &Client) -> Vec<DocumentSymbol> {
    let symbol = |Heading { name, kind, range, name_range, children }| {
        let kind = match kind {
            NameKind::State => SymbolKind::Class,
            NameKind::Message if client.supports_newer_symbol_kinds => SymbolKind::Event,
            NameKind::Field => SymbolKind::Field,
            NameKind::Variant if client.supports_newer_symbol_kinds => SymbolKind::EnumMember,
            NameKind::Constant => SymbolKind::Constant,
            _ => SymbolKind::Variable,
        };
        let (range, name_range) = (lines.range(&range), lines.range(&name_range));
        DocumentSymbol::new(
            name,
            None,
            kind,
            None,
            None,
            range,
            name_range,
            Some(symbols(lines, children, client)),
        )
    };
    headings.into_iter().map(symbol).collect()
}

fn flatten_symbols(
    symbols: Vec<DocumentSymbol>,
    container_name: Option<&str>,
    uri: &Uri,
) -> Vec<SymbolInformation> {
    let mut flat = Vec::new();
    for DocumentSymbol { name, kind, range, children, .. } in symbols {
        let children = flatten_symbols(children.unwrap_or_default(), Some(&name), uri);
        let location = Location::new(uri.clone(), range);
        let base = BaseSymbolInformation::new(name, kind, None, container_name.map(Into::into));
        flat.push(SymbolInformation::new(None, location, base));
        flat.extend(children);
    }
    flat
}
