//! The functions of each host library that take `...` or a `va_list`, or a callback that does.
//!
//! Where the processor has Darwin pass these differently from the host, each is withheld. To offer
//! one there, adapt it in its library's table of replacements and take it off this list. A `*`
//! stands for any letters. `tests/hostlibs/variadic.sh` holds the lists against the host's headers.

pub const CURL: &str = "curl_m*printf curl_formadd curl_multi_setopt curl_share_setopt";
pub const CURSES: &str = "*printw *scanw tparm tparm_sp tiparm tiparm_s _tracef";
pub const EDITLINE: &str = "el_set el_get el_wset el_wget history history_w rl_message";
/// It makes and takes calls of any kind, by the host's convention.
pub const FFI: &str = "ffi_*";
pub const FORM: &str = "set_field_type set_fieldtype_arg";
pub const ICU: &str = "u_*printf u_*printf_u u_*scanf u_*scanf_u u_*Message u_*MessageWithError \
    umsg_*format umsg_*parse utrace_*format utrace_*Functions";
pub const SQLITE: &str = "sqlite3_*printf sqlite3_str_*appendf sqlite3_config sqlite3_db_config \
    sqlite3_vtab_config sqlite3_log sqlite3_test_control";
/// A SAX handler has three such callbacks, for errors and warnings.
pub const XML: &str = "xmlStr*Printf xmlTextWriterWrite*Format* xmlParser*Error xmlParser*Warning \
    *GenericError *GenericErrorFunc initGenericErrorDefaultFunc xml*ParserErrors xml*ValidErrors \
    *SAX* *CreatePushParserCtxt xmlCreateIOParserCtxt xmlIOParseDTD xmlParseBalancedChunkMemory* \
    xmlParseExternalEntity xmlSchemaValidateStream";
pub const XSLT: &str = "xsltTransformError xsltSet*ErrorFunc xsltSetGenericDebugFunc \
    xsltGenericError xsltGenericDebug xsltRunStylesheet*";
pub const ZLIB: &str = "gzprintf gzvprintf";

/// Whether `name` is on `list`, and so cannot be bound to the host's function on this processor.
pub fn is_withheld(list: &str, name: &str) -> bool {
    !objrun_arch::variadic::SAME_AS_HOST && is_listed(list, name)
}

fn is_listed(list: &str, name: &str) -> bool {
    let name = name.split_once('$').map_or(name, |(plain, _)| plain);
    list.split_whitespace()
        .any(|pattern| matches(pattern, name))
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else {
        return pattern == name;
    };
    name.strip_prefix(head).is_some_and(|rest| {
        (0..=rest.len()).any(|skipped| rest.get(skipped..).is_some_and(|end| matches(tail, end)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_match_whole_names() {
        assert!(is_listed(CURSES, "printw") && is_listed(CURSES, "mvwprintw$NCURSES60"));
        assert!(is_listed(XML, "xmlTextWriterWriteVFormatRaw"));
        assert!(!is_listed(XML, "xmlTextWriterWriteRaw") && !is_listed(ZLIB, "gzprintf2"));
        assert!(!is_listed("", "gzprintf"));
    }
}
