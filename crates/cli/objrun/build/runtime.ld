/* Joins the runtime's thousands of per-function sections, so that a user's link has few to place. */
SECTIONS {
  .text.entries 0 : SUBALIGN(64) { INCLUDE entries.ld }
  .text 0 : { *(.text .text.*) }
  .rodata 0 : { *(.rodata .rodata.*) }
  /* Nothing refers to the unwind tables, so they would be collected. */
  .eh_frame 0 : { KEEP(*(.eh_frame)) }
  .gcc_except_table 0 : { *(.gcc_except_table .gcc_except_table.*) }
  .data.rel.ro 0 : { *(.data.rel.ro .data.rel.ro.*) }
  .data 0 : { *(.data .data.*) }
  .bss 0 : { INCLUDE tables.ld *(.bss .bss.*) }
  .tdata 0 : { *(.tdata .tdata.*) }
  .tbss 0 : { *(.tbss .tbss.*) }
  /DISCARD/ : { *(.llvmbc .llvmcmd .llvm_addrsig .comment) }
}
