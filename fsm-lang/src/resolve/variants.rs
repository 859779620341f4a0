//! Settings, and the values that each variant gives.

use std::collections::BTreeMap;

use fsm_model::{Preset, Setting, Type, Value, Variant};

use super::namespace::Namespace;
use super::{Resolver, texts};
use crate::document::{Assignment, Written};
use crate::{Code, NameKind, identifier};

/// By index among the parameters and then the settings.
type Values = BTreeMap<usize, Value>;

impl Resolver<'_> {
    pub(super) fn settings_and_variants(&mut self) -> (Vec<Setting>, Vec<Variant>) {
        let (document, mut names) =
            (self.document, Namespace::new(NameKind::Variant, identifier::variant));
        for variant in &document.variants {
            names.declare(&variant.name, self.sink);
        }
        self.are_enums_distinct &= names.is_sound();
        let likes = document.variants.iter().map(|variant| {
            variant.like.as_ref().and_then(|like| names.find(like.text(), like.span(), self.sink))
        });
        let likes: Vec<_> = likes.collect();
        let own = document.variants.iter().map(|variant| {
            variant.values.iter().filter_map(|each| self.variant_value(each)).collect()
        });
        let own: Vec<Values> = own.collect();
        self.note_declared_settings();
        let all = (0..own.len()).map(|variant| {
            let chain = self.likeness(variant, &likes);
            self.note_variant(&chain);
            chain.into_iter().rev().flat_map(|link| own[link].clone()).collect()
        });
        let all: Vec<Values> = all.collect();

        let count = document.parameters.len();
        let settings = document.settings.iter().zip(count..).map(|(setting, index)| {
            let declared = setting.initial().unwrap_or(Value::Float(0.0));
            let given = all.iter().map(|values| values.get(&index).copied().unwrap_or(declared));
            let mut bits: Vec<_> =
                [declared].into_iter().chain(given).map(|it| it.bits() as u32).collect();
            if bits.iter().all(|&each| each == bits[0]) {
                bits.truncate(1);
            }
            Setting {
                name: setting.name.text().into(),
                formerly: texts(&setting.formerly),
                value_type: declared.value_type(),
                bits: bits.into(),
            }
        });
        let variants = document.variants.iter().zip(&all).map(|(variant, values)| {
            let presets = values
                .range(..count)
                .map(|(&index, &value)| Preset { parameter: index as u16, value });
            Variant { name: variant.name.text().into(), defaults: presets.collect() }
        });
        (settings.collect(), variants.collect())
    }

    /// The variant, the one that it is like, and so on.
    fn likeness(&mut self, variant: usize, likes: &[Option<usize>]) -> Vec<usize> {
        let (variants, mut chain) = (&self.document.variants, vec![variant]);
        while let Some(next) = likes[chain[chain.len() - 1]] {
            if !chain.contains(&next) {
                chain.push(next);
                continue;
            }
            // Only the first in the file speaks for a cycle.
            if let Some(like) = variants[variant]
                .like
                .as_ref()
                .filter(|_| next == variant && chain.iter().all(|&link| link >= variant))
            {
                let names: Vec<_> =
                    chain.iter().chain([&next]).map(|&it| variants[it].name.text()).collect();
                let message = format!("a variant cannot be like itself: {}", names.join(" -> "));
                self.sink.error(Code::WrongValue, like.span(), message, "remove one `like`");
            }
            break;
        }
        chain
    }

    fn variant_value(&mut self, Assignment { name, value }: &Assignment) -> Option<(usize, Value)> {
        let Some(index) = self.parameters.get(name.text()) else {
            if !self.is_parts_setting(name.text(), name.span()) {
                let known = self.parameters.names().chain(["like"]);
                self.sink.unknown("setting or parameter", name.text(), name.span(), known);
            }
            return None;
        };
        self.parameters.mention(index, name.text(), name.span(), self.sink);
        let (span, message, help) = match (self.declared(index).value_type?, value) {
            (Type::Trigger, _) => {
                (name.span(), "a trigger has no default to change", "remove it, or use a `bool`")
            }
            (Type::Enum, Written::Text(text)) => {
                return Some((index, self.enum_value(index, text.text(), text.span())?));
            }
            (_, Written::Text(text)) => {
                let help = "write it without quotes; a variant holds no expressions";
                (text.span(), "expected a number or a boolean, found a string", help)
            }
            (wanted, &Written::Literal(literal, span)) => {
                return Some((index, literal.to_value(wanted, name.text(), span, self.sink)?));
            }
        };
        self.sink.error(Code::WrongValue, span, message, help);
        None
    }
}
