// The conversation with the torch peer, held with a shell script in its place.
#include <bench/torch.hpp>
#include <check/catch.hpp>

using Command = std::vector<std::string>;

TEST_CASE("the torch peer gets its case, and then answers each request with a time") {
    const bench::Torch torch(Command{"sh", STAND_IN});
    REQUIRE(torch.missing().empty());
    const bench::Peer peer = torch.peer("x + y", {{"x", {2, 3}}, {"y", {3}}});
    CHECK(peer.name == "torch");
    CHECK(peer.timed_run({1024, 16}) == 16);
    CHECK(peer.timed_run({1024, 3}) == 3);
}

TEST_CASE("several scripts share their tensors, and each peer asks for its own") {
    const bench::Torch torch(Command{"sh", STAND_IN});
    const auto peers = torch.peers({{"x", {2}, "bfloat16"}}, {{"flash", "-x"}, {"cudnn", "y", "y = 1\n"}});
    REQUIRE(peers.size() == 2);
    CHECK(peers[0].name == "flash");
    CHECK(peers[1].name == "cudnn");
    CHECK(peers[0].timed_run({1024, 16}) == 0);
    CHECK(peers[1].timed_run({1024, 16}) == 1);
}

TEST_CASE("a torch peer that fails or ends is an error") {
    const bench::Torch torch(Command{"sh", STAND_IN});
    CHECK_THROWS_WITH(torch.peer("x - y", {}), "the torch peer says: unknown request");
    CHECK_THROWS_WITH(torch.peer("exit", {}), "the torch peer has ended");
    CHECK_THROWS_WITH(torch.peer("x + y", {}), "the torch peer has ended");
}

TEST_CASE("without PyTorch there is a reason, and no peer") {
    const bench::Torch no_module(Command{"echo", R"({"error": "no module"})"});
    CHECK(no_module.missing() == "the torch peer says: no module");
    CHECK_THROWS_WITH(no_module.peer("x", {}), no_module.missing());
    CHECK(bench::Torch(Command{"/no/python3"}).missing().find("cannot start /no/python3") == 0);
    CHECK(bench::Torch(Command{"true"}).missing() == "the torch peer has ended");
    CHECK(bench::Torch(Command{"echo", "hello"}).missing().find("makes no sense: hello") !=
          std::string::npos);
}
