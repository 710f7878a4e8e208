// The simulator's scripted clock stands in for a card, so nothing here depends on how long anything takes.
#include <stdexcept>
#include <string>

#include <bench/bench.hpp>
#include <check/catch.hpp>
#include <nlohmann/json.hpp>
#include <sim/record.hpp>

#include "idle.hpp"

namespace {

// Work that signs the log, and whose one launch takes `ms`, or a thousand times that the first time.
bench::Work taking(float ms, char letter, std::string& log) {
    return [ms, letter, &log] {
        sim::script_launch_times({log.find(letter) == std::string::npos ? 1000 * ms : ms});
        log += letter;
        launch_idle_kernel();
    };
}

}  // namespace

TEST_CASE("the median and the spread ignore an outlier") {
    const bench::Timing timing = bench::summarise({11, 900, 9, 8, 10});
    CHECK(timing.ms == 10);
    CHECK(timing.spread == Catch::Approx(0.2));
    CHECK(timing.runs == 5);
    CHECK(bench::summarise({4, 1, 2, 3}).ms == 2.5);
    CHECK_THROWS_AS(bench::summarise({}), std::invalid_argument);
}

TEST_CASE("the result is checked first, and then the contenders take turns") {
    std::string log;
    bench::Suite suite;
    sim::clear_record();
    suite.measure({"case",
                   taking(100, 'o', log),
                   [&] { log += '?'; },
                   {{"a", taking(50, 'a', log)}, {"b", taking(200, 'b', log)}}});

    const std::string warm_up = "oababo";
    CHECK(log == "o?" + warm_up + "oab" + "abo" + "boa" + "oab" + "abo");
    CHECK(sim::record().of_kind(sim::Kind::memset).size() == log.size() - 2);  // a flush before each turn

    REQUIRE(suite.results().size() == 2);
    const bench::Result& second = suite.results()[1];
    CHECK(suite.results()[0].peer.ms == Catch::Approx(50));
    CHECK(second.peer_name == "b");
    CHECK(second.peer.ms == Catch::Approx(200));
    CHECK(second.ours.ms == Catch::Approx(100));
    CHECK(second.ours.spread == Catch::Approx(0).margin(1e-4));
}

TEST_CASE("a peer that times itself takes its turns, and is told to flush as the others do") {
    std::string log;
    bench::Flush asked;
    const auto timed_run = [&](bench::Flush flush) {
        log += 'p';
        asked = flush;
        return 250.0F;
    };
    bench::Case subject{"case", taking(100, 'o', log), [] {}, {{"apart", nullptr, timed_run}}};
    subject.flushes = 3;
    bench::Suite suite;
    sim::clear_record();
    suite.measure(subject);

    CHECK(log == std::string("o") + "oppo" + "oppooppoop");
    CHECK(suite.results().at(0).peer.ms == 250);
    const auto flushes = sim::record().of_kind(sim::Kind::memset);
    REQUIRE(flushes.size() == 3 * 7);
    CHECK(asked.bytes == flushes[0].bytes);
    CHECK(asked.times == 3);
}

TEST_CASE("quicker work gets more rounds") {
    std::string log;
    bench::Suite suite;
    suite.measure({"case", taking(10, 'o', log), [] {}, {{"a", taking(20, 'a', log)}}});
    CHECK(suite.results().at(0).ours.runs == 13);
}

TEST_CASE("a wrong result is never timed") {
    std::string log;
    bench::Suite suite;
    const auto fail = [] { throw std::runtime_error("wrong"); };
    CHECK_THROWS_WITH(suite.measure({"512", taking(1, 'o', log), fail, {{"a", taking(1, 'a', log)}}}),
                      "case 512: wrong");
    CHECK_THROWS_AS(suite.measure({"512", taking(1, 'o', log), [] {}, {}}), std::invalid_argument);
    CHECK(log == "o");
    CHECK(suite.results().empty());
}

TEST_CASE("each case is handed over when it is finished, so a later failure loses none") {
    std::string log;
    std::vector<bench::Result> kept;
    bench::Suite suite([&](const std::vector<bench::Result>& results) { kept = results; });
    const std::vector<bench::Peer> peers{{"a", taking(100, 'a', log)}};
    suite.measure({"first", taking(100, 'o', log), [] {}, peers});
    suite.measure({"second", taking(100, 'o', log), [] {}, peers});
    CHECK_THROWS(suite.measure({"third", [] { throw std::runtime_error("no memory"); }, [] {}, peers}));
    REQUIRE(kept.size() == 2);
    CHECK(kept[1].name == "second");
}

TEST_CASE("the results have the documented keys, and rates only where they are known") {
    const auto json = nlohmann::json::parse(bench::to_json(
        "A \"card\"",
        {{"big", {2, 0.1, 5}, "copy", {1, 0.2, 5}, 4'000'000, 6e9, "fp16", 8000}, {"bare", {}, "cub", {}}}));
    CHECK(json["device"] == "A \"card\"");
    const auto& big = json["results"][0];
    CHECK(big["case"] == "big");
    CHECK(big["ms"] == 2);
    CHECK(big["peer"] == "copy");
    CHECK(big["peer_ms"] == 1);
    CHECK(big["gb_per_s"] == 2);
    CHECK(big["tflop_per_s"] == 3);
    CHECK(big["precision"] == "fp16");
    CHECK(big["edges"] == 8000);
    CHECK(big["edges_per_s"] == 4e6);
    CHECK_FALSE(json["results"][1].contains("edges_per_s"));
    CHECK_FALSE(json["results"][1].contains("precision"));
    CHECK_FALSE(json["results"][1].contains("gb_per_s"));
    CHECK_FALSE(json["results"][1].contains("tflop_per_s"));
}
