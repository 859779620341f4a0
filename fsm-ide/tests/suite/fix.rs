//! Problems, and their fixes.

use fsm_ide::{Change, Fix};

use crate::project::{HOST, PART, Project, edited};

fn fixes(project: &Project) -> Vec<Fix> {
    project.workspace.fixes(&project.path, &(project.offset..project.offset))
}

/// The text after the fix, which must leave no problem of its kind and no error.
#[track_caller]
fn fixed(mut project: Project, title: &str) -> String {
    let all = fixes(&project);
    let fix = all
        .iter()
        .find(|fix| fix.title == title)
        .unwrap_or_else(|| panic!("`{title}` is not in {all:#?}"));
    project.apply(&Change::from([(project.path.clone(), fix.edits.clone())]));
    let text = project.text("orc.fsm");
    assert!(!project.has_errors() && !project.problems().contains(&fix.problem.code), "{text}");
    text
}

#[test]
fn the_nearest_name_mends_a_slip_of_any_kind() {
    assert_eq!(Project::new(HOST).problems(), [""; 0]);
    for (right, wrong, meant) in [
        (r#"to = "Chase""#, r#"to = "§Chsae""#, "Chase"),
        ("< sight and", "< §sihgt and", "sight"),
        ("== Wild", "== §Wil", "Wild"),
        ("hit.damage", "§hit.damge", "damage"),
        ("isIn(Jab.Windup)", "isIn(§Windup)", "Jab.Windup"),
        ("hasTag(", "§hastag(", "hasTag"),
        ("action =", "§acton =", "action"),
        (r#""<", near"#, r#""<", §naer"#, "near"),
        (r#"distance = "float""#, r#"distance = "§flaot""#, "float"),
    ] {
        assert_eq!(fixed(Project::host(right, wrong), &format!("Change to `{meant}`")), HOST);
    }
    assert_eq!(fixed(Project::host(r#""Chase", on"#, r#""Chase"§ on"#), "Add a comma"), HOST);
}

#[test]
fn a_missing_declaration_goes_where_its_kind_are() {
    for (old, new, title, after, added) in [
        (
            r#"to = "Jab""#,
            r#"to = "§Run off""#,
            "state `Run off`",
            "not hasTag(busy)\" } },\n        },",
            "\n        [\"Run off\"] = {},",
        ),
        (
            "mood == Wild",
            "§isArmed",
            "bool parameter `isArmed`",
            "default = \"Calm\" },",
            "\n        isArmed = \"bool\",",
        ),
        (
            "mood == Wild",
            "§ammo > 0",
            "float parameter `ammo`",
            "default = \"Calm\" },",
            "\n        ammo = \"float\",",
        ),
        (
            r#"on = "alarm""#,
            r#"on = "§whistle""#,
            "message `whistle`",
            "hit = { damage = \"float\" }",
            ", \"whistle\"",
        ),
    ] {
        for line_end in ["\n", "\r\n"] {
            let broken = edited(HOST, old, new);
            let expected = edited(&broken, after, &format!("{after}{added}")).replace('§', "");
            let project = Project::new(&broken.replace('\n', line_end));
            assert_eq!(
                fixed(project, &format!("Declare the {title}")),
                expected.replace('\n', line_end)
            );
        }
    }
    let bare = "return {\n  -- All of them.\n  states = { A = { states = { B = { transitions = { { to = 'C', conditions = '§x' } } }, C = {} } } }\n}";
    let expected =
        bare.replace("  -- All", "  parameters = { x = \"trigger\" },\n  -- All").replace('§', "");
    assert_eq!(fixed(Project::new(bare), "Declare the trigger parameter `x`"), expected);
    let nested = "return { states = { A = { states = { B = { duration = 1, next = '§C' } } } } }";
    assert!(
        fixed(Project::new(nested), "Declare the state `C`").ends_with("'C' }, C = {} } } } }")
    );
}

#[test]
fn allow_goes_on_the_nearest_thing_that_takes_it() {
    for (old, new, title, expected) in [
        (
            "-- Idle comes first.",
            "Start = { duration = 1, next = 'Idle' }, §Lost = {},",
            "`unreachable` here",
            r#"Lost = { allow = "unreachable" },"#,
        ),
        (
            r#"distance = "float","#,
            r#"distance = "float", §spare = "int","#,
            "`unused` here",
            r#"spare = { type = "int", allow = "unused" },"#,
        ),
        (
            "sight = 8,",
            "sight = 8, §hue = 3,",
            "`unused` here",
            r#"hue = { type = "float", default = 3, allow = "unused" },"#,
        ),
        (
            r#"{ "alarm","#,
            r#"{ "alarm", "§spare","#,
            "`unused` in the whole machine",
            "    allow = \"unused\",\n    parameters",
        ),
        (
            r#""timeIn(Chase) > near * 3""#,
            r#""§distance < 0 and distance > 1", allow = "held""#,
            "`never-true` here",
            r#"allow = { "held", "never-true" }"#,
        ),
    ] {
        let text = fixed(Project::host(old, new), &format!("Allow {title}"));
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn a_part_s_problem_shows_at_its_include_and_follows_its_buffer_over_the_disk() {
    let mut project = Project::new(HOST);
    let host = project.path.clone();
    let broken = edited(PART, r#"next = "Strike""#, r#"next = "Strik""#);
    project.save("parts/swing.fsm", &broken);
    let [problem] = &project.workspace.problems(&host)[..] else { panic!() };
    assert_eq!(&HOST[problem.range.clone()], r#""parts/swing.fsm""#);
    assert_eq!(
        problem.message,
        "in this part: unknown state `Strik`\nhelp: did you mean `Strike`?"
    );
    assert_eq!(project.describe(&problem.related[0].0), r#"swing:6 "Strik""#);

    project.open("parts/swing.fsm", PART);
    assert_eq!(project.workspace.problems(&host), []);
    project.workspace.close(&project.path);
    assert_eq!(project.workspace.problems(&host).len(), 1);
}

fn with_rule(rule: &str) -> Project {
    Project::new(&format!(
        "local tuning = {{ range = 1 }} return {{ parameters = {{ flag = 'bool', count = 'int', ['my hp'] = 'int' }},
        messages = {{ 'm' }}, states = {{ [\"It's\"] = {{}}, Jab = {{ include = 'parts/swing.fsm' }},
        Top = {{ states = {{ Kid = {{ final = true }} }}, transitions = {{ {{ on = 'm', {rule} }} }} }} }} }}"
    ))
}

#[test]
fn the_first_type_on_offer_suits_the_use() {
    for (rule, expected) in [
        ("conditions = 'abs(§zzz) > 1'", "float"),
        ("conditions = 'min(1, §zzz) > 1'", "float"),
        ("conditions = '(§zzz) > 1'", "float"),
        ("conditions = 'flag and (§zzz)'", "bool"),
        ("conditions = '!§zzz'", "bool"),
        ("conditions = 'true == §zzz'", "bool"),
        ("conditions = { { '§zzz' } }", "bool"),
        ("conditions = { { '§zzz', '==', false } }", "bool"),
        ("conditions = { { '§zzz', '<', 2 } }", "float"),
        ("set = { §zzz = 'not zzz' }", "bool"),
        ("set = { §zzz = true }", "bool"),
        ("set = { §zzz = 2 }", "float"),
        ("set = { flag = '§zzz' }", "bool"),
        ("set = { count = '§zzz' }", "int"),
    ] {
        let project = with_rule(&format!("to = 'Top', {rule}"));
        let title = format!("Declare the {expected} parameter `zzz`");
        assert_eq!(fixes(&project)[0].title, title, "{rule}");
        fixed(project, &title);
    }
}

#[test]
fn a_fix_is_written_as_its_place_needs() {
    for (rule, title, expected) in [
        ("to = 'Top', whenDone = '§Won'", "Declare the state `Won`", "Won = { final = true }"),
        ("to = '§Its'", "Change to `It's`", r#"to = "It's""#),
        ("to = §Top", "Put `Top` in quotes", r#"to = "Top""#),
        ("to = 'Top', cooldown = tuning.§rang", "Change to `range`", "tuning.range"),
    ] {
        assert!(fixed(with_rule(rule), title).contains(expected), "{rule}");
    }
    let empty =
        "return {\n\tparameters = { -- None yet.\n\t},\n\tstates = { A = { duration = '§x' } },\n}";
    assert_eq!(
        fixed(Project::new(empty), "Declare the float parameter `x`"),
        empty.replace("yet.", "yet.\n\t\tx = \"float\",").replace('§', "")
    );
}

#[test]
fn a_fix_that_cannot_help_is_not_offered() {
    for (project, useless) in [
        (with_rule("to = 'Top', conditions = '§myhp > 1'"), "Change"),
        (with_rule("to = 'Top', §condition = 'flag', conditions = 'flag'"), "Change"),
        (Project::host("on = \"alarm\", conditions", "whenDone = \"§Won\", conditions"), "Declare"),
    ] {
        let all = fixes(&project);
        assert!(
            project.has_errors() && all.iter().all(|it| !it.title.starts_with(useless)),
            "{all:#?}"
        );
    }
}
