//! Expressions as Rust, with the meaning that their evaluator gives them.

use fsm_model::{Expression, Function, Input, Operator, Type, Value};
use proc_macro2::TokenStream;
use quote::quote;

use super::condition::{Scope, field_binding};
use super::{literal, variant};

impl Scope<'_> {
    /// A tree that does not draw, as a value of the Rust type for `wanted`.
    pub(super) fn expression(self, tree: &Expression, wanted: Type) -> TokenStream {
        let is_widened = wanted == Type::Float && self.model.type_of(tree) == Type::Int;
        match tree {
            Expression::Constant(value) if is_widened => suffixed(Value::Float(value.float())),
            _ if is_widened => {
                let int = self.argument(tree, Type::Int);
                quote!(#int as f32)
            }
            Expression::Constant(value) => suffixed(*value),
            Expression::Read(input) => self.input(*input),
            Expression::Call(function, parts) => self.call(*function, parts, wanted),
        }
    }

    /// The same, to stand beside an operator or before a method.
    pub(super) fn argument(self, tree: &Expression, wanted: Type) -> TokenStream {
        use Function::{Add, And, Compare, Divide, Multiply, Negate, Or, Subtract};
        let is_loose = match tree {
            Expression::Constant(Value::Float(number)) => number.is_sign_negative(),
            Expression::Constant(Value::Int(number)) => *number < 0,
            Expression::Constant(_) => false,
            _ if wanted == Type::Float && self.model.type_of(tree) == Type::Int => true,
            Expression::Call(Function::Floor, parts) => self.model.type_of(&parts[0]) == Type::Int,
            Expression::Call(And | Or | Compare(_) | Function::Not, _) => true,
            Expression::Call(Add | Subtract | Multiply | Divide | Negate, _) => {
                self.model.type_of(tree) == Type::Float
            }
            _ => false,
        };
        let tokens = self.expression(tree, wanted);
        if is_loose { quote!((#tokens)) } else { tokens }
    }

    pub(super) fn input(self, input: Input) -> TokenStream {
        match input {
            Input::Parameter(index) => {
                let handle = &self.names.parameters[usize::from(index)];
                if self.model.parameters[usize::from(index)].value_type == Type::Trigger {
                    quote!(agent.is_triggered(#handle))
                } else {
                    quote!(agent.get(#handle))
                }
            }
            Input::Setting(index) => {
                let handle = &self.names.settings[usize::from(index)];
                quote!(agent.get(#handle))
            }
            Input::Field(message, index) => {
                let fields = &self.names.fields[usize::from(message)];
                let binding = field_binding(&fields[usize::from(index)]);
                quote!(#binding)
            }
            Input::IsIn(state) => {
                let state = self.names.state(state);
                quote!(agent.is_in(#state))
            }
            Input::TimeIn(state) => {
                let state = self.names.state(state);
                quote!(agent.seconds_spent_in(#state))
            }
            Input::HasTag(tag) => {
                let tag = variant(&self.model.tags[usize::from(tag)]);
                quote!(agent.has_tag(Tag::#tag))
            }
            Input::Dt => quote!(tick.dt()),
            Input::Entered(_) | Input::Reported(_) => unreachable!("only a script counts"),
        }
    }

    /// The value at `place` in the enum parameter with this index.
    pub(super) fn enum_value(self, index: u16, place: u32) -> TokenStream {
        let parameter = &self.model.parameters[usize::from(index)];
        let [name, value] =
            [&parameter.name, &parameter.values[place as usize]].map(|it| variant(it));
        quote!(enums::#name::#value)
    }

    fn call(self, function: Function, parts: &[Expression], result: Type) -> TokenStream {
        if let (
            Function::Compare(operator),
            &[
                Expression::Read(read @ Input::Parameter(index)),
                Expression::Constant(Value::Enum(place)),
            ],
        ) = (function, parts)
        {
            return compared(&self.input(read), operator, &self.enum_value(index, place));
        }
        let has_float = parts.iter().any(|part| self.model.type_of(part) == Type::Float);
        let taken = if has_float || result == Type::Float {
            Type::Float
        } else {
            self.model.type_of(&parts[0])
        };
        let tight = |place: usize| self.argument(&parts[place], taken);
        let all_tight = (0..parts.len()).map(tight);
        let loose = |place: usize| self.expression(&parts[place], taken);
        let shared = |name: TokenStream| {
            let arguments = (0..parts.len()).map(loose);
            quote!(model::arithmetic::#name(#(#arguments),*))
        };
        let method = |name: TokenStream| {
            let (receiver, arguments) = (tight(0), (1..parts.len()).map(loose));
            quote!(#receiver.#name(#(#arguments),*))
        };
        match (function, taken) {
            (Function::And, _) => super::condition::chain(all_tight.collect(), &quote!(&&)),
            (Function::Or, _) => super::condition::chain(all_tight.collect(), &quote!(||)),
            (Function::Not, _) => quote!(! #(#all_tight)*),
            (Function::Compare(operator), _) => compared(&tight(0), operator, &tight(1)),
            (Function::Add, Type::Int) => method(quote!(saturating_add)),
            (Function::Subtract, Type::Int) => method(quote!(saturating_sub)),
            (Function::Multiply, Type::Int) => method(quote!(saturating_mul)),
            (Function::Negate, Type::Int) => method(quote!(saturating_neg)),
            (Function::Abs, Type::Int) => method(quote!(saturating_abs)),
            (Function::Remainder, Type::Int) => shared(quote!(int_remainder)),
            (Function::Floor, Type::Int) => loose(0),
            (Function::Add, _) => quote!(#(#all_tight)+*),
            (Function::Subtract, _) => quote!(#(#all_tight)-*),
            (Function::Multiply, _) => {
                let (left, right) = (tight(0), tight(1));
                quote!(#left * #right)
            }
            (Function::Divide, _) => {
                let (left, right) = (tight(0), tight(1));
                quote!(#left / #right)
            }
            (Function::Negate, _) => quote!(- #(#all_tight)*),
            (Function::Abs, _) => method(quote!(abs)),
            (Function::Remainder, _) => shared(quote!(float_remainder)),
            (Function::Floor, _) => shared(quote!(floor)),
            (Function::Min, _) => shared(quote!(min)),
            (Function::Max, _) => shared(quote!(max)),
            (Function::Clamp, _) => shared(quote!(clamp)),
            (Function::Random | Function::RandomInt, _) => unreachable!("the engine draws"),
        }
    }
}

pub(super) fn compared(left: &TokenStream, operator: Operator, right: &TokenStream) -> TokenStream {
    match operator {
        Operator::Less => quote!(#left < #right),
        Operator::LessOrEqual => quote!(#left <= #right),
        Operator::Greater => quote!(#left > #right),
        Operator::GreaterOrEqual => quote!(#left >= #right),
        Operator::Equal => quote!(#left == #right),
        Operator::NotEqual => quote!(#left != #right),
    }
}

/// Sums of bare literals would be made in `f64`.
fn suffixed(value: Value) -> TokenStream {
    use proc_macro2::Literal;
    let (is_negative, magnitude) = match value {
        Value::Float(number) => (number.is_sign_negative(), Literal::f32_suffixed(number.abs())),
        Value::Int(i32::MIN) => return quote!(i32::MIN),
        Value::Int(number) => (number < 0, Literal::i32_suffixed(number.abs())),
        other => return literal(other),
    };
    if is_negative { quote!(-#magnitude) } else { quote!(#magnitude) }
}
