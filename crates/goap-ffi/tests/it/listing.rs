//! The header's functions, constants and layouts, against api/goap-ffi.txt.

use goap_listing::Listing;

const HEADER: &str = include_str!("../../include/goap.h");

#[test]
fn the_c_interface_is_as_listed() {
    list(HEADER).assert_kept("goap-ffi");
}

#[test]
fn a_layout_is_one_promise_and_a_parameters_name_is_none() {
    let header = "#define GOAP_A 1\nenum E\n#if C23\n : int\n#endif\n{\n/** One. */\n A = 0,\n B = 1,\n};\n\
        typedef struct S {\n int a; // First; foremost.\n char *b;\n} S;\nint f(const struct S *s,\n  size_t n);\nint g(void);\n";
    let listed = "#define GOAP_A 1\nenum E: A = 0\nenum E: B = 1\ntypedef struct S { int a; char *b; } S\n\
        int f(const S *, size_t)\nint g(void)\n";
    assert_eq!(list(header).to_string(), listed);
}

fn list(header: &str) -> Listing {
    let mut listing = Listing::default();
    let uncommented: String = header.split("/*").map(|part| part.split_once("*/").map_or(part, |it| it.1)).collect();
    let mut declaration = String::new();
    for line in uncommented.lines().map(|line| line.split("//").next().unwrap().trim()) {
        if line.starts_with("#define ") && line != "#define GOAP_H" {
            listing.promise(line);
        } else if !(line.is_empty() || line.starts_with('#') || ["extern \"C\" {", "}"].contains(&line)) {
            declaration = format!("{declaration} {line}");
            if line.ends_with(';') && declaration.matches('{').count() == declaration.matches('}').count() {
                list_declaration(&mut listing, declaration.trim_start().trim_end_matches(';'));
                declaration.clear();
            }
        }
    }
    listing
}

fn list_declaration(listing: &mut Listing, declaration: &str) {
    if let Some(rest) = declaration.strip_prefix("enum ") {
        let (name, constants) = (rest.split(' ').next().unwrap(), rest.split(['{', '}']).nth(1).unwrap());
        for constant in constants.split(',').map(str::trim).filter(|it| !it.is_empty()) {
            listing.promise(format!("enum {name}: {constant}"));
        }
    } else if declaration.starts_with("typedef ") {
        listing.promise(declaration);
    } else {
        let (start, parameters) = declaration.trim_end_matches(')').split_once('(').unwrap();
        let types = parameters
            .split(',')
            .map(|it| it.trim())
            .map(|it| it.rfind([' ', '*']).map_or(it, |end| it[..=end].trim_end()));
        listing.promise(format!("{start}({})", Vec::from_iter(types).join(", ")).replace("struct ", ""));
    }
}
