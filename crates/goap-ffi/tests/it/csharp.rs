//! The C# binding's declarations, from what cbindgen has read for the header.

use cbindgen::Bindings;
use cbindgen::ir::{Documentation, Enum, Field, Function, ItemContainer, Literal, Struct, Type};
use heck::ToUpperCamelCase;

/// The C# name of a type, where it is not the C name without `Goap`. Ids are enums, in Ids.cs.
const NAMES: [(&str, &str); 12] = [
    ("GoapAction", "ActionId"),
    ("GoapAgent", "AgentId"),
    ("GoapArchetype", "ulong"),
    ("GoapCrowd", "CrowdHandle"),
    // Codec.cs packs the union's bits, since runtimes differ in how they pass a union by value.
    ("GoapData", "long"),
    ("GoapEvent", "AgentEvent"),
    ("GoapEventType", "AgentEventType"),
    ("GoapFact", "FactId"),
    ("GoapGoal", "GoalId"),
    ("GoapResult", "ErrorCode"),
    ("GoapSquad", "SquadId"),
    ("GoapType", "ValueKind"),
];
/// The structs that games see, with the fields that they do not.
const PUBLIC: [(&str, &[&str]); 2] = [("GoapEvent", &[]), ("GoapMind", &["archetype", "started_at"])];

pub(crate) fn declarations(c: &Bindings) -> String {
    let (mut outer, mut native) = (Vec::new(), Vec::new());
    for item in &c.items {
        match item {
            ItemContainer::Enum(item) => outer.push(enumeration(item)),
            ItemContainer::Struct(item) => match PUBLIC.iter().find(|it| it.0 == item.export_name) {
                Some((_, hidden)) => outer.push(public_struct(item, hidden)),
                None => native.push(internal_struct(item)),
            },
            _ => {}
        }
    }
    let constants = c
        .constants
        .iter()
        .map(|it| format!("internal const {} {} = {};\n", type_of(&it.ty), it.export_name, number(&it.value)));
    // Codec.cs makes values without a call.
    let functions = c.functions.iter().filter(|it| !it.path.name().starts_with("goap_value_")).map(function);
    let library = "\
#if GOAP_STATIC || (UNITY_IOS && !UNITY_EDITOR)
private const string Library = \"__Internal\";
#else
private const string Library = \"goap_ffi\";
#endif
private const CallingConvention C = CallingConvention.Cdecl;
";
    native.splice(..0, [library.to_owned() + &String::from_iter(constants), functions.collect()]);
    outer.push(block("internal static unsafe class Native", &native.join("\n")));
    let top = "// `UPDATE_GENERATED=1 cargo test -p goap-ffi` writes this file, from the source of goap.h.";
    format!("{top}\n\nusing System;\nusing System.Runtime.InteropServices;\n\n")
        + &block("namespace StableGoap", &outer.join("\n"))
}

fn enumeration(item: &Enum) -> String {
    let variants = item.variants.iter().map(|it| {
        let qualified = it.export_name.to_upper_camel_case().replace("GoapResultOk", "GoapResultNone");
        let name = qualified.strip_prefix(&item.export_name).unwrap();
        format!("{}{name} = {},\n", summary(&it.documentation), number(it.discriminant.as_ref().unwrap()))
    });
    let access = if item.export_name == "GoapType" { "internal" } else { "public" };
    let head = format!("{}{access} enum {} : uint", summary(&item.documentation), name(&item.export_name));
    block(&head, &String::from_iter(variants))
}

fn public_struct(item: &Struct, hidden: &[&str]) -> String {
    let fields = item.fields.iter().map(|it| match hidden.contains(&&*it.name) || it.name == "reserved" {
        true => field("private readonly", it),
        false => summary(&it.documentation) + &field("public readonly", it),
    });
    summary(&item.documentation) + &layout("public readonly partial", item, fields)
}

fn internal_struct(item: &Struct) -> String {
    let delegates = item.fields.iter().filter_map(|it| {
        let Type::FuncPtr { ret, args, .. } = &it.ty else { return None };
        let args = Vec::from_iter(args.iter().map(|(name, ty)| format!("{} {}", type_of(ty), name.as_ref().unwrap())));
        let signature = format!("{} {}({})", type_of(ret), it.name.to_upper_camel_case(), args.join(", "));
        Some(format!("[UnmanagedFunctionPointer(C)]\ninternal delegate {signature};\n\n"))
    });
    String::from_iter(delegates) + &layout("internal", item, item.fields.iter().map(|it| field("internal", it)))
}

fn layout(modifiers: &str, item: &Struct, fields: impl Iterator<Item = String>) -> String {
    let head = format!("[StructLayout(LayoutKind.Sequential)]\n{modifiers} struct {}", name(&item.export_name));
    block(&head, &String::from_iter(fields))
}

fn field(modifiers: &str, Field { name, ty, .. }: &Field) -> String {
    let member = if modifiers.starts_with("private") { name.clone() } else { name.to_upper_camel_case() };
    // A readonly struct cannot have a fixed buffer.
    let Type::Array(ty, length) = ty else { return format!("{modifiers} {} {member};\n", type_named(name, ty)) };
    let members = Vec::from_iter((0..length.as_str().parse::<u8>().unwrap()).map(|nth| format!("{member}{nth}")));
    format!("{modifiers} {} {};\n", type_of(ty), members.join(", "))
}

fn function(Function { path, ret, args, .. }: &Function) -> String {
    let parameters = args.iter().enumerate().map(|(nth, argument)| {
        let name = argument.name.as_deref().unwrap();
        let ty = match (&argument.ty, type_named(name, &argument.ty)) {
            // A handle that is being released can no longer be passed as one.
            _ if path.name() == "goap_crowd_free" => "IntPtr".to_owned(),
            (Type::Ptr { ty, is_const: true, .. }, _) if rust_name(ty) == "c_char" => "byte[]?".to_owned(),
            // A function gives its result through its last parameter.
            (Type::Ptr { ty, is_const: false, .. }, plain) if nth + 1 == args.len() && plain.ends_with('*') => {
                format!("out {}", type_of(ty))
            }
            (_, plain) => plain,
        };
        format!("{ty} {name}")
    });
    let signature = format!("{} {path}({})", type_of(ret), Vec::from_iter(parameters).join(", "));
    format!("[DllImport(Library, CallingConvention = C)]\ninternal static extern {signature};\n")
}

/// C takes an enum as a plain number that is named after it, so that a wrong one is an error and not undefined.
fn type_named(member: &str, ty: &Type) -> String {
    match (member, rust_name(ty)) {
        ("status" | "type" | "verbosity", "u32") => name(&format!("Goap{}", member.to_upper_camel_case())),
        _ => type_of(ty),
    }
}

fn type_of(ty: &Type) -> String {
    match (ty, rust_name(ty)) {
        (Type::Ptr { ty, .. }, _) => match rust_name(ty) {
            "c_char" | "c_void" => "IntPtr".into(),
            "GoapCrowd" => type_of(ty),
            _ => type_of(ty) + "*",
        },
        (Type::Path(_), c_name) => name(c_name),
        (Type::FuncPtr { .. }, _) | (_, "usize") => "IntPtr".into(),
        (_, "c_void") => "void".into(),
        (_, "f64") => "double".into(),
        (_, "u32") => "uint".into(),
        (_, "u64") => "ulong".into(),
        _ => panic!("{ty:?} has no C# type yet"),
    }
}

fn rust_name(ty: &Type) -> &str {
    match ty {
        Type::Primitive(primitive) => primitive.to_repr_rust(),
        Type::Path(path) => path.name(),
        _ => "",
    }
}

fn name(c_name: &str) -> String {
    NAMES.iter().find(|it| it.0 == c_name).map_or(c_name.trim_start_matches("Goap"), |it| it.1).to_owned()
}

fn number(literal: &Literal) -> &str {
    let Literal::Expr(number) = literal else { panic!("{literal:?} is no plain number") };
    number
}

fn summary(documentation: &Documentation) -> String {
    let text = documentation.doc_comment.concat().replace('&', "&amp;").replace('<', "&lt;");
    let parts = text.trim().split('`').enumerate();
    let marked = parts.map(|(nth, part)| if nth % 2 == 1 { format!("<c>{}</c>", name(part)) } else { part.to_owned() });
    format!("/// <summary>{}</summary>\n", String::from_iter(marked))
}

fn block(head: &str, body: &str) -> String {
    let indent = |line: &str| if line.is_empty() || line.starts_with('#') { "" } else { "    " };
    format!("{head}\n{{\n{}}}\n", String::from_iter(body.lines().map(|line| format!("{}{line}\n", indent(line)))))
}
