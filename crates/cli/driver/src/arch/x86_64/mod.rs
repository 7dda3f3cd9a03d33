/// The text of a tail call, in a shared ELF library, whose arguments are two labels' addresses.
pub fn jump_with_addresses(function: &str, [first, second]: [&str; 2]) -> String {
    format!("leaq {first}(%rip), %rdi\nleaq {second}(%rip), %rsi\njmp {function}@PLT")
}
