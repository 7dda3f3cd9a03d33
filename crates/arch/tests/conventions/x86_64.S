// Both functions fill `seen`: six integer registers, then at 64 what fxsave writes, then at 576 memory.
.intel_syntax noprefix
.globl capture, collect, seen, seen_size

// Called with any signature. The memory is its arguments on the stack.
capture:
  lea r11, [rip + seen]
  mov [r11], rdi
  mov [r11 + 8], rsi
  mov [r11 + 16], rdx
  mov [r11 + 24], rcx
  mov [r11 + 32], r8
  mov [r11 + 40], r9
  fxsave [r11 + 64]
  lea rsi, [rsp + 8]
  lea rdi, [r11 + 576]
  mov ecx, 2048
  rep movsb
  ret

// Calls a function of no arguments, and offers it the memory for its result.
collect:
  push rbx
  fninit
  lea rbx, [rip + seen]
  mov rax, rdi
  lea rdi, [rbx + 576]
  call rax
  mov [rbx], rax
  mov [rbx + 8], rdx
  fxsave [rbx + 64]
  fninit
  pop rbx
  ret

.data
seen_size: .quad 576 + 2048
.p2align 6
seen: .zero 576 + 2048
.section .note.GNU-stack, "", @progbits
