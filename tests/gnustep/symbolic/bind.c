// Binds a library's references to its own functions, as `ld -Bsymbolic-functions` would have.
#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

int main(int argc, char **argv) {
    int file = open(argv[1], O_RDWR);
    void *bytes = mmap(0, lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    Elf64_Ehdr *header = bytes;
    Elf64_Shdr *sections = bytes + header->e_shoff;
    for (Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++) {
        if (section->sh_type != SHT_RELA) continue;
        Elf64_Sym *symbols = bytes + sections[section->sh_link].sh_offset;
        Elf64_Rela *first = bytes + section->sh_offset;
        for (Elf64_Rela *each = first; each < first + section->sh_size / sizeof *each; each++) {
            Elf64_Sym *symbol = &symbols[ELF64_R_SYM(each->r_info)];
            if (symbol->st_shndx == SHN_UNDEF || ELF64_ST_TYPE(symbol->st_info) != STT_FUNC) continue;
            each->r_info = ELF64_R_INFO(0, R_X86_64_RELATIVE);
            each->r_addend += symbol->st_value;
        }
    }
}
