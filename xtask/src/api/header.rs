//! The declarations of the C header.

use super::Api;

/// An enum may grow, so each of its lines stands alone. A struct is one line, since its layout is fixed.
pub(super) fn list(header: &str) -> Api {
    let header = header.replace('\r', "");
    let declarations = header.split("\n\n").flat_map(|block| {
        let lines = Vec::from_iter(block.lines().map(str::trim).filter(|line| !line.starts_with("//")));
        let is_enum = lines.first().is_some_and(|line| line.starts_with("enum "));
        if is_enum { lines.into_iter().map(String::from).collect() } else { vec![lines.join(" ")] }
    });
    declarations.collect()
}

#[test]
fn breaks_are_told_from_additions_and_comments() {
    let before = "// Some.\nenum E {\n A = 0,\n};\n\nstruct S {\n // One.\n int a;\n};\n\nint f(int n);\n";
    for (from, to, breaks) in [
        ("A = 0,", "A = 1,", true),
        ("int a;", "int a;\n int z;", true),
        ("int n", "long n", true),
        ("A = 0,", "A = 0,\n Z = 1,", false),
        ("One.", "First.", false),
        ("int f", "int z(void);\n\nint f", false),
    ] {
        assert_eq!(!list(before).is_subset(&list(&before.replace(from, to))), breaks, "{from} to {to}");
    }
}
