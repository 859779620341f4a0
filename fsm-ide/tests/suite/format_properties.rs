//! What formatting keeps, on our machines with their layout drawn again at random.

use fastrand::Rng;
use fsm_ide::format_text;
use fsm_lang::editor::{TokenKind, tokens};

use crate::project::corpus;

const ODDITIES: &str =
    "local a <const> = - -2 ^ 2 // 1; local t = { [ [[k]] ] = ({ 1, a }), s = 'x\"' .. 2 .. \"'\" }
    return { name = t.s, stackDepth = t [ [=[k]=] ][2], states = { ['A b'] = { duration = [[
    1 + a]] }; B = {} } };";

/// The same tokens with other blanks, separators and comments between them.
fn scrambled(text: &str, rng: &mut Rng) -> String {
    let (unrest, mut scrambled) = (rng.choice([0.0, 0.02, 0.3]).unwrap(), String::new());
    for (number, token) in
        tokens(text).iter().enumerate().filter(|(_, it)| it.kind != TokenKind::Comment)
    {
        let word = &text[token.range.clone()];
        scrambled += if word == "," && rng.u8(..10) == 0 { ";" } else { word };
        // A comment after it would make it one.
        let is_calm = rng.f32() >= unrest || word == "//";
        let gap = match rng.u8(..7) {
            _ if is_calm => " ".into(),
            0 | 1 => "\n".into(),
            2 => "\n\n\n\t".into(),
            3 => format!(" -- {number} }} \"\n"),
            4 => format!("\n-- {number}\n\n"),
            5 => format!(" --[[ {number} ]] "),
            _ => format!(" --[=[ {number}\n ]] ]=] "),
        };
        scrambled += &gap;
    }
    scrambled
}

/// In order: the comments, and then all else but the separators.
fn contents(text: &str) -> (Vec<String>, Vec<String>) {
    let (comments, others): (Vec<_>, _) =
        tokens(text).into_iter().partition(|it| it.kind == TokenKind::Comment);
    let words = |tokens: Vec<fsm_lang::editor::Token>| {
        let words = tokens.iter().map(|it| {
            it.string().map_or(text[it.range.clone()].into(), |string| format!("'{string}"))
        });
        words.filter(|word| word != "," && word != ";").collect()
    };
    (words(comments), words(others))
}

#[test]
fn formatting_keeps_comments_order_meaning_and_line_ends_and_settles_at_once() {
    let mut rng = Rng::with_seed(1);
    let odd = std::iter::repeat_n(("odd.fsm".into(), ODDITIES.into()), 60);
    for (path, original) in corpus().into_iter().filter(|(_, text)| text.len() < 20_000).chain(odd)
    {
        let path = path.to_str().unwrap();
        let model = |text: &str| {
            let examined =
                fsm_lang::editor::examine(path, text, &mut |part| fsm_lang::read_file(part), false);
            assert!(examined.is_accepted, "{}", examined.report);
            examined.model
        };
        let meaning = model(&original);
        for round in 0..5 {
            let line_end = rng.choice(["\n", "\r\n"]).unwrap();
            let text =
                if round == 0 { original.clone() } else { scrambled(&original, &mut rng) } + "\n";
            let text = text.replace("\r\n", "\n").replace('\n', line_end);
            let formatted = format_text(path, &text).unwrap();
            assert_eq!(format_text(path, &formatted).unwrap(), formatted, "from {text}");
            assert_eq!(contents(&formatted), contents(&text));
            assert!(model(&formatted) == meaning, "{formatted}");
            assert!(!formatted.replace(line_end, "").contains(['\r', '\n']), "{formatted:?}");
        }
    }
}
