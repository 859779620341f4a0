//! The arguments of `include_fsm!`.
//!
//! Attributes and visibility are passed on as tokens for rustc to check. syn's types for them need
//! its `derive` feature, which every game would wait for.

use std::path::Path;

use proc_macro2::{Group, Ident, Punct, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, LitStr, Result, Token, token};

use crate::emit;

/// `"guard.fsm"`, or `pub mod boss = "ai/boss.fsm"`, after any attributes.
pub(crate) struct Input {
    pub(crate) attributes: TokenStream,
    pub(crate) visibility: TokenStream,
    pub(crate) name: Ident,
    pub(crate) path: LitStr,
}

/// `$crate;`, and then an [`Input`].
pub(crate) struct InputWithRuntime {
    pub(crate) runtime: Ident,
    pub(crate) input: Input,
}

impl Parse for Input {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let attributes = attributes(input)?;
        let (visibility, name) = if input.peek(LitStr) {
            (quote!(pub), None)
        } else {
            let visibility = visibility(input)?;
            expect::<Token![mod]>(input, "`\"guard.fsm\"` or `mod guard = \"guard.fsm\"`")?;
            let name = expect(input, "a module's name")?;
            expect::<Token![=]>(input, "`=`")?;
            (visibility, Some(name))
        };
        let path: LitStr = expect(input, "a path, as a string literal")?;
        input.parse::<Option<Token![,]>>()?;
        if !input.is_empty() {
            return Err(input.error("expected nothing after the path"));
        }
        let name = name.unwrap_or_else(|| {
            Ident::new(&emit::module_name(Path::new(&path.value())), path.span())
        });
        Ok(Self { attributes, visibility, name, path })
    }
}

impl Parse for InputWithRuntime {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let runtime = Ident::parse_any(input)?;
        input.parse::<Token![;]>()?;
        Ok(Self { runtime, input: input.parse()? })
    }
}

fn attributes(input: ParseStream<'_>) -> Result<TokenStream> {
    let mut attributes = TokenStream::new();
    while input.peek(Token![#]) {
        let hash: Punct = input.parse()?;
        if !input.peek(token::Bracket) {
            return Err(Error::new(input.span(), "expected `[`"));
        }
        let body: Group = input.parse()?;
        attributes.extend(quote!(#hash #body));
    }
    Ok(attributes)
}

fn visibility(input: ParseStream<'_>) -> Result<TokenStream> {
    if !input.peek(Token![pub]) {
        return Ok(TokenStream::new());
    }
    let public = Ident::parse_any(input)?;
    let scope: Option<Group> = input.peek(token::Paren).then(|| input.parse()).transpose()?;
    Ok(quote!(#public #scope))
}

/// Parses a `T`, with an error in the macro's own terms.
fn expect<T: Parse>(input: ParseStream<'_>, what: &str) -> Result<T> {
    let span = input.span();
    input.parse().map_err(|_| Error::new(span, format!("expected {what}")))
}

#[cfg(test)]
mod tests {
    use proc_macro2::Delimiter;

    use super::*;

    fn read(input: TokenStream) -> std::result::Result<String, String> {
        let Input { attributes, visibility, name, path } =
            syn::parse2(input).map_err(|error| error.to_string())?;
        let path = path.value();
        Ok(format!("{}|{path}", quote!(#attributes #visibility #name)).replace(' ', ""))
    }

    #[test]
    fn every_form_is_read() {
        for (input, expected) in [
            (r#""ai/Big-Boss.fsm""#, "pubbig_boss|ai/Big-Boss.fsm"),
            (r#"#[a] #[b(c)] "g\x75ard.fsm","#, "#[a]#[b(c)]pubguard|guard.fsm"),
            (r##"mod r#type = r#"ai\a.fsm"#"##, r"r#type|ai\a.fsm"),
            (r#"pub(in crate::ai) mod boss = "a.fsm","#, "pub(incrate::ai)boss|a.fsm"),
            ("/// Doc\npub mod boss = \"a.fsm\"", "#[doc=\"Doc\"]pubboss|a.fsm"),
        ] {
            assert_eq!(read(input.parse().unwrap()).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn fragments_from_another_macro_are_read() {
        let [none, public, name, path] = [quote!(), quote!(pub(crate)), quote!(a), quote!("b")]
            .map(|fragment| Group::new(Delimiter::None, fragment));
        let twice = Group::new(Delimiter::None, quote!(#path));
        assert_eq!(read(quote!(#none mod #name = #path)).as_deref(), Ok("a|b"));
        assert_eq!(read(quote!(#public mod #name = #twice)).as_deref(), Ok("pub(crate)a|b"));
    }

    #[test]
    fn a_mistake_says_what_was_expected() {
        for (input, expected) in [
            ("", "`\"guard.fsm\"` or"),
            ("b\"a.fsm\"", "`\"guard.fsm\"` or"),
            ("pub \"a.fsm\"", "`\"guard.fsm\"` or"),
            ("(crate) mod a = \"a.fsm\"", "`\"guard.fsm\"` or"),
            ("#![a] \"a.fsm\"", "`[`"),
            ("mod = \"a.fsm\"", "a module's name"),
            ("mod type = \"a.fsm\"", "a module's name"),
            ("mod a \"a.fsm\"", "`=`"),
            ("mod a = 1", "a path"),
            ("mod a =", "a path"),
            ("\"a.fsm\", \"b.fsm\"", "nothing after"),
        ] {
            let what = read(input.parse().unwrap()).unwrap_err();
            assert!(what.starts_with(&format!("expected {expected}")), "{input}: {what}");
        }
    }
}
