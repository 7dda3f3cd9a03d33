// Streams, locales, number conversions and the file system library.
//# flags: -std=c++17 -lc++
//# run: echo "12 0x1f 2.5 rest of line" | $RUN ./main
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace fs = std::filesystem;
using std::cout;

static void streams() {
    int decimal, hexadecimal;
    double real;
    std::string rest;
    std::getline(std::cin >> decimal >> std::hex >> hexadecimal >> real >> std::ws, rest);
    cout << decimal << ' ' << hexadecimal << ' ' << real << " [" << rest << "] " << (std::cin.get() == EOF) << '\n';
    //> 12 31 2.5 [rest of line] 1
    cout << std::setw(8) << std::setfill('.') << std::fixed << std::setprecision(2) << 3.14159L << std::endl;
    //> ....3.14
    printf("in step with stdio\n"); //> in step with stdio
    std::cerr << "to " << 2 << '\n'; //2> to 2

    std::tm time{};
    std::istringstream("2001-02-03") >> std::get_time(&time, "%Y-%m-%d");
    cout << std::put_time(&time, "%d %b %Y") << '\n'; //> 03 Feb 2001

    std::wostringstream wide;
    wide << L"wide " << 42;
    cout << (wide.str() == L"wide 42") << std::toupper('a', std::locale()) << std::isspace('\t', std::locale()) << '\n';
    //> 1A1

    try {
        std::stoi("99999999999999999999");
    } catch (const std::out_of_range &) {
        cout << std::stod("1e3") << ' ' << std::to_string(-5) << '\n'; //> 1000.00 -5
    }
    try {
        std::locale("no such locale");
    } catch (const std::runtime_error &) {
        cout << std::locale::classic().name() << '\n'; //> C
    }
}

static void files() {
    fs::create_directories("tree/branch");
    std::ofstream("tree/branch/leaf") << "0123456789";
    fs::copy_file("tree/branch/leaf", "tree/copy");
    fs::create_symlink("branch/leaf", "tree/link");
    fs::resize_file("tree/copy", 6);

    std::string tail;
    std::ifstream("tree/copy").seekg(2) >> tail;
    cout << tail << ' ' << fs::file_size("tree/link") << ' ' << fs::canonical("tree/link").filename() << '\n';
    //> 2345 10 "leaf"

    int regular = 0, links = 0, folders = 0;
    for (const auto &entry : fs::recursive_directory_iterator("tree"))
        (entry.is_symlink() ? links : entry.is_directory() ? folders : regular)++;
    cout << regular << links << folders << '\n'; //> 211

    auto earlier = fs::last_write_time("tree/copy") - std::chrono::hours(1);
    fs::last_write_time("tree/copy", earlier);
    cout << (fs::last_write_time("tree/copy") == earlier) << (fs::space(".").capacity > 0) << '\n'; //> 11

    try {
        fs::remove("tree");
    } catch (const fs::filesystem_error &error) {
        cout << (error.code() == std::errc::directory_not_empty) << ' ' << error.code().message() << '\n';
        //> 1 Directory not empty
    }
    cout << fs::remove_all("tree") << fs::exists("tree") << '\n'; //> 50
}

int main() {
    streams();
    files();
}
