//! The variables that an instrumented module gets.

use smol_str::format_smolstr;

use crate::edit::Edit;
use crate::ir::{Addition, Constant, ConstantKind, Module, Name, Type, Types};
use crate::passes::pgo::plan::ProfileName;
use crate::profile::{IR_LEVEL, RAW_VERSION};

/// Tells the runtime that the counters were placed on IR.
pub fn version_variable(module: &Module) -> Addition {
    let name = Name::Text("__llvm_profile_raw_version".into());
    let visibility = if is_gpu(module) { "protected" } else { "hidden" };
    let constant = format!("{}constant i64 {}", space(module), IR_LEVEL | u64::from(RAW_VERSION));
    let own = module.variable_name(name.clone(), None);
    let text = match has_comdats(module) {
        false => format!("@{own} = weak {visibility} {constant}"),
        true if module.has_comdat(&name) => format!("@{own} = {visibility} {constant}, comdat(${name})"),
        true => format!("${name} = comdat any\n\n@{own} = {visibility} {constant}, comdat(${name})"),
    };
    Addition::Global { name: own, text: text.into() }
}

/// A pointer to the function's name, in a variable that the linker merges if it merges the function.
pub fn define_name(edit: &mut Edit<'_>, name: &ProfileName) -> Constant {
    let module = edit.module();
    let function = edit.function();
    let linkage = match function.linkage() {
        _ if is_gpu(module) => "protected".into(),
        "private" | "internal" | "external" => "private".into(),
        "available_externally" => "linkonce_odr hidden".into(),
        shared => format!("{shared} hidden"),
    };
    let bytes = name.bytes();
    let upsets_assemblers = |byte| linkage == "private" && b"-:;<>/\"'".contains(&byte);
    let tamed = bytes.iter().map(|&byte| if upsets_assemblers(byte) { b'_' } else { byte });
    let wanted = Name::from_bytes(&b"__profn_".iter().copied().chain(tamed).collect::<Vec<_>>());
    let array = format!("[{} x i8]", bytes.len());
    let space = space(module);
    let variable = module.variable_name(wanted, Some(&function.name));
    let contents = Name::from_bytes(&bytes);
    let text = format_smolstr!("@{variable} = {linkage} {space}constant {array} c\"{}\"", contents.text());
    edit.add_to_module([Addition::Global { name: variable.clone(), text }]);

    let (ty, text) = if module.has_typed_pointers {
        let ty = module.types.pointer_to(module.types.intern(Type::Int(8)), 0);
        (ty, format_smolstr!("getelementptr inbounds ({array}, {array}* @{variable}, i32 0, i32 0)"))
    } else if space.is_empty() {
        let text = format_smolstr!("@{variable}");
        return Constant { ty: Types::PTR, kind: ConstantKind::Global(variable), text };
    } else {
        (Types::PTR, format_smolstr!("addrspacecast (ptr {space}@{variable} to ptr)"))
    };
    Constant::compound(ty, text)
}

/// The address space of new variables, with a blank after it. Empty for the usual one.
fn space(module: &Module) -> String {
    match module.data_layout.named_space(b'G') {
        space if space == 0 || module.has_typed_pointers => String::new(),
        space => format!("addrspace({space}) "),
    }
}

fn is_gpu(module: &Module) -> bool {
    ["amdgcn", "r600", "nvptx", "spirv"].iter().any(|machine| module.triple.starts_with(machine))
}

/// Mach-O, XCOFF and DXContainer have none.
fn has_comdats(module: &Module) -> bool {
    const WITHOUT: [&str; 11] =
        ["darwin", "macos", "ios", "tvos", "watchos", "xros", "driverkit", "macho", "aix", "xcoff", "dxil"];
    !module.triple.split('-').any(|part| WITHOUT.iter().any(|word| part.starts_with(word)))
}
