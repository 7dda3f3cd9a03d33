// Threads, locks, futures, clocks and waits on atomics.
//# flags: -std=c++20 -lc++
#include <stdio.h>

#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>
#include <shared_mutex>
#include <thread>

using namespace std::chrono_literals;

int main() {
    std::mutex mutex;
    std::shared_mutex shared;
    std::once_flag once;
    std::atomic<int> start = 0;
    int exclusive = 0, written = 0, calls = 0;
    std::thread threads[4];
    for (auto &thread : threads)
        thread = std::thread([&] {
            start.wait(0);
            std::call_once(once, [&] { calls++; });
            for (int round = 0; round < 1000; round++) {
                std::lock_guard{mutex}, exclusive++;
                std::unique_lock{shared}, written++;
            }
        });
    std::this_thread::sleep_for(20ms);
    start = 1;
    start.notify_all();
    for (auto &thread : threads)
        thread.join();
    printf("%d %d %d\n", exclusive, written, calls); //> 4000 4000 1

    std::condition_variable never;
    std::unique_lock lock(mutex);
    auto before = std::chrono::steady_clock::now();
    bool woken = never.wait_for(lock, 20ms, [] { return false; });
    printf("%d %d\n", woken, std::chrono::steady_clock::now() - before >= 20ms); //> 0 1

    printf("%d\n", std::async(std::launch::async, [] { return 6 * 7; }).get()); //> 42
    try {
        std::async(std::launch::async, [] { throw std::length_error("from a thread"); }).get();
    } catch (const std::logic_error &error) {
        puts(error.what()); //> from a thread
    }
    try {
        threads[0].join();
    } catch (const std::system_error &error) {
        printf("%d\n", error.code() == std::errc::invalid_argument); //> 1
    }
}
