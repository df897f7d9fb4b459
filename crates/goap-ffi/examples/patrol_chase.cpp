// Patrol/Chase in C++, with one call per frame. Half way, it saves the game and goes on in a new crowd, which makes no
// difference to the trace that it prints. Run it in fixtures/.

#include <goap.h>

#include <array>
#include <chrono>
#include <fstream>
#include <iostream>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using namespace std::chrono_literals;
using Time = std::chrono::duration<uint64_t, std::micro>;

void check(GoapResult result) {
    if (result != GOAP_RESULT_OK) throw std::runtime_error(goap_last_error());
}

// The crowd, with the ids that belong to it.
class Ai {
public:
    Ai() {
        GoapCrowd *crowd = nullptr;
        check(goap_crowd_new(nullptr, &crowd));
        crowd_.reset(crowd);
        check(goap_load(crowd, "patrol-chase.goap.json", nullptr, 0, &archetype_));
        check(goap_fact(crowd, archetype_, "distance", GOAP_TYPE_SCALAR, &distance_));
    }

    GoapAgent spawn() {
        GoapAgent agent = 0;
        check(goap_spawn(crowd_.get(), archetype_, 0, &agent));
        return agent;
    }

    std::vector<GoapEvent> frame(Time now, GoapAgent guard, double metres, const std::vector<GoapReport> &reports) {
        const GoapWrite write{guard, distance_, goap_value_scalar(metres), 0};
        std::vector<GoapEvent> events(16);
        GoapFrame frame{};
        frame.now = now.count();
        frame.writes = &write;
        frame.write_count = 1;
        frame.reports = reports.data();
        frame.report_count = reports.size();
        frame.events = events.data();
        frame.event_capacity = events.size();
        size_t count = 0;
        check(goap_frame(crowd_.get(), &frame, &count));
        events.resize(count);
        return events;
    }

    std::vector<char> save() const {
        size_t size = 0;
        const GoapResult measured = goap_save(crowd_.get(), nullptr, 0, &size);
        if (measured != GOAP_RESULT_BUFFER_TOO_SMALL) check(measured);
        std::vector<char> bytes(size);
        check(goap_save(crowd_.get(), bytes.data(), bytes.size(), &size));
        return bytes;
    }

    void restore(const std::vector<char> &bytes) {
        check(goap_restore(crowd_.get(), bytes.data(), bytes.size(), nullptr));
    }

    std::string quoted(uint64_t id) const {
        if (id == 0) return "null";
        const char *name = nullptr;
        check(goap_name(crowd_.get(), id, &name));
        return '"' + std::string(name) + '"';
    }

private:
    std::unique_ptr<GoapCrowd, decltype(&goap_crowd_free)> crowd_{nullptr, goap_crowd_free};
    GoapArchetype archetype_ = 0;
    GoapFact distance_ = 0;
};

// The event's part of a line of the trace, if it has one.
std::optional<std::string> describe(const Ai &ai, const GoapEvent &event) {
    constexpr std::array outcomes{"", "succeeded", "failed", "interrupted"};
    switch (event.type) {
    case GOAP_EVENT_TYPE_ACTION_ENDED:
        return R"("action_ended","action":)" + ai.quoted(event.action) +
            R"(,"outcome":")" + outcomes.at(event.outcome) + '"';
    case GOAP_EVENT_TYPE_GOAL_CHANGED:
        return R"("goal_changed","from":)" + ai.quoted(event.from) + R"(,"to":)" + ai.quoted(event.goal);
    case GOAP_EVENT_TYPE_NO_PLAN:
        return event.reason == GOAP_REASON_BUDGET ? R"("no_plan","reason":"budget")"
            : R"("no_plan","reason":"impossible")";
    case GOAP_EVENT_TYPE_ACTION_STARTED:
        return R"("action_started","action":)" + ai.quoted(event.action);
    default:
        return std::nullopt;
    }
}

std::vector<double> read_samples() {
    std::ifstream file("patrol-chase-recorded.csv");
    std::string row;
    if (!std::getline(file, row)) {
        throw std::runtime_error("cannot read patrol-chase-recorded.csv; run this in fixtures/");
    }
    std::vector<double> samples;
    while (std::getline(file, row)) samples.push_back(std::stod(row.substr(row.find(',') + 1)));
    return samples;
}

void play(const std::vector<double> &samples) {
    Ai ai;
    const GoapAgent guard = ai.spawn();
    // The executor: every action takes a second.
    GoapTicket ticket = 0;
    Time done_at = Time::max();

    for (size_t tick = 0; tick < samples.size(); tick++) {
        if (tick == samples.size() / 2) {
            const std::vector<char> bytes = ai.save();
            ai = Ai();
            ai.restore(bytes);
        }
        const Time now = tick * Time(100ms);
        std::vector<GoapReport> reports;
        if (now >= done_at) reports.push_back({guard, ticket, GOAP_STATUS_SUCCEEDED});

        for (const GoapEvent &event : ai.frame(now, guard, samples[tick], reports)) {
            if (event.type == GOAP_EVENT_TYPE_ACTION_ENDED) done_at = Time::max();
            if (event.type == GOAP_EVENT_TYPE_ACTION_STARTED) {
                ticket = event.ticket;
                done_at = now + Time(1s);
            }
            if (const auto line = describe(ai, event)) {
                std::cout << R"({"run":0,"agent":0,"tick":)" << tick << R"(,"event":)" << *line << "}\n";
            }
        }
    }
}

}  // namespace

int main() {
    try {
        play(read_samples());
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
