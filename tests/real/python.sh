# CPython, with NumPy and psutil as extension modules.
## large: it needs micromamba, and Debian's libopenblas64-0
## timeout: 300
mac=$("$ROOT/tests/real/fetch" python bzip2 libexpat libffi liblzma libmpdec libsqlite libzlib ncurses openssl readline zstd numpy psutil)

cat > program.py << 'END'
import ctypes, multiprocessing, os, sqlite3, subprocess, sys
import numpy, psutil

if __name__ == "__main__":
    print(sys.platform, ctypes.CDLL(None).abs(-5), *sqlite3.connect(":memory:").execute("select 6 * 7"))
    with multiprocessing.Pool(2) as pool:
        print(pool.map(abs, [-1, -2]), subprocess.check_output(["uname"]))
    print(numpy.fft.fft([1, 1]).real, numpy.linalg.inv([[2, 0], [0, 4]]) @ [2, 4])
    print(psutil.Process().ppid() == os.getppid(), psutil.Process().memory_info().rss > 0, psutil.virtual_memory().total > 0)
END
PYTHONPATH=$mac objrun run "$mac/bin/python3.14" -B program.py
#> darwin 5 (42,)
#> [1, 2] b'Linux\n'
#> [2. 0.] [1. 1.]
#> True True True
