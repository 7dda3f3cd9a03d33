//! The options of a Mac's clang and linker that an ELF link renames, passes over or refuses.

/// Each with ld.lld's word for it. A value is joined to that.
pub const RENAMED: [(&str, &str); 13] = [
    ("-bind_at_load", "-znow"),
    ("-dead_strip", "--gc-sections"),
    ("-dead_strip_dylibs", "--as-needed"),
    ("-fatal_warnings", "--fatal-warnings"),
    ("-allow_stack_execute", "-zexecstack"),
    ("-no_uuid", "--build-id=none"),
    ("-random_uuid", "--build-id=uuid"),
    ("-why_load", "--why-extract=-"),
    ("-map", "--Map="),
    ("-object_path_lto", "--lto-obj-path="),
    ("-cache_path_lto", "--thinlto-cache-dir="),
    // `finish` gives the file Apple's format.
    ("-dependency_info", "--dependency-file="),
    ("-demangle", "--demangle"),
];

/// These are read where they matter, and not where they stand.
pub const READ_ELSEWHERE: &str = "-all_load -bundle_loader -flat_namespace -undefined -stack_size \
    -sectcreate -sectalign -add_empty_section";

/// These describe Mach-O files, Apple's platforms or its linker's work, and say nothing about ELF.
pub const MEANINGLESS: &str = "-arch -isysroot -syslibroot -dynamic -execute -stdlib=libc++ -umbrella \
    -headerpad -headerpad_max_install_names -current_version -compatibility_version \
    -macos_version_min -sdk_version -platform_version -search_paths_first -search_dylibs_first \
    -fixup_chains -no_fixup_chains -objc_relative_method_lists -no_objc_relative_method_lists \
    -objc_category_merging -no_objc_category_merging -objc_stubs_fast -objc_stubs_small \
    -objc_abi_version -twolevel_namespace -single_module -multi_module -multiply_defined \
    -multiply_defined_unused -no_warn_duplicate_libraries -adhoc_codesign -no_adhoc_codesign \
    -application_extension -no_application_extension -no_deduplicate -fobjc-link-runtime \
    -export_dynamic -segprot -segalign -seg1addr -pagezero_size -image_base -no_pie -noall_load \
    -no_compact_unwind -warn_compact_unwind -keep_dwarf_unwind -no_keep_dwarf_unwind \
    -no_implicit_dylibs -no_weak_imports -no_weak_exports -function_starts -no_function_starts \
    -data_const -no_data_const -data_in_code_info -no_data_in_code_info -final_output \
    -allowable_client -client_name -lto_library -prune_interval_lto -prune_after_lto \
    -max_relative_cache_size_lto -prebind -noprebind -reproducible -debug_variant -oso_prefix \
    -add_ast_path -mark_dead_strippable_dylib -not_for_dyld_shared_cache -ignore_auto_link \
    -force_cpusubtype_ALL -arch_errors_fatal -arch_multiple -no_arch_warnings -init_offsets \
    -unaligned_pointers -read_only_relocs -weak_reference_mismatches -exported_symbols_order \
    -keep_private_externs -no_dead_strip_inits_and_terms -warn_commons -commons -dylib_file \
    -mdynamic-no-pic -no_order_inits -no_order_data";

/// These would change the program, and have no equivalent. ld.lld might take one for a short option.
pub const REFUSED: &str = "-dyld_env -sub_library -sub_umbrella -reexported_symbols_list -sectorder \
    -interposable -interposable_list -force_flat_namespace -why_live -encryptable -executable_path \
    -non_global_symbols_strip_list -non_global_symbols_no_strip_list -merge_zero_fill_sections \
    -make_mergeable -move_to_ro_segment -move_to_rw_segment -objc_gc -objc_gc_only";
