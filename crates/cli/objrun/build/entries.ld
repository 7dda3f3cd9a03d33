/* The runtime's entry points. Each starts a cache line, since a short one that crosses into the next
   takes a cycle longer. */
*(.text.objc_* .text._objc_* .text.class_* .text.object_* .text.sel_* .text._Block_*)
