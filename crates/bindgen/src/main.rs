use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [target, input, name, folder] = arguments.as_slice() else {
        bail!("usage: pixelblame-bindgen <web|bundler> <input.wasm> <name> <output folder>");
    };
    let mut bindgen = Bindgen::new();
    match target.as_str() {
        "web" => bindgen.web(true)?.omit_default_module_path(true),
        "bundler" => bindgen.bundler(true)?,
        other => bail!("unknown target {other}"),
    };
    bindgen.input_path(input).out_name(name).typescript(true).remove_name_section(false).generate(folder)
}
