#include <gmock/gmock.h>

#include "formats/json.hpp"
#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

using testing::AllOf;
using testing::AnyOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Gomocup : public ShellTest {
 protected:
  std::vector<std::string> answers_to(const std::string& commands) {
    write("commands", commands);
    const Result result = run("inarow gomocup --threads 1 --memory 4M <commands");
    EXPECT_EQ(result.status, 0) << result.err;
    return result.lines();
  }
};

TEST_F(Gomocup, TheBrainWinsAndBlocks) {
  EXPECT_THAT(
      answers_to("RECTSTART 16,10\r\nINFO timeout_turn 0\r\nBOARD\r\n0,9,2\r\n5,5,1\r\n1,9,2\r\n"
                 "6,5,1\r\n2,9,2\r\n7,5,1\r\n3,9,2\r\nDONE\r\nTAKEBACK 4,9\r\nTAKEBACK 3,9\r\n"
                 "TAKEBACK 2,9\r\nRESTART\r\nEND\r\nBEGIN\r\n"),
      ElementsAre("OK", "4,9", "OK", "OK", "OK", "OK"));
  EXPECT_THAT(answers_to("START 15\nTAKEBACK 3,3\n"), ElementsAre("OK", "ERROR 3,3 is empty"));
  EXPECT_THAT(
      answers_to("START 15\nBOARD\n3,1,1\n0,9,2\n4,1,1\n2,9,2\n5,1,1\n4,9,2\nDONE\nTURN 9,9\n"),
      ElementsAre("OK", AnyOf("2,1", "6,1"), AnyOf("1,1", "2,1", "6,1", "7,1")));
}

TEST_F(Gomocup, TheBrainPlaysBothRulesOnTwentyByTwenty) {
  // It could make six on 17,19, and must otherwise block on 4,0.
  const std::string board =
      "BOARD\n14,19,1\n0,0,2\n15,19,1\n1,0,2\n16,19,1\n2,0,2\n18,19,1\n3,0,2\n19,19,1\n9,9,"
      "2\nDONE\n";
  EXPECT_THAT(answers_to("START 20\nINFO timeout_turn 100\n" + board + "INFO rule 1\n" + board +
                         "INFO rule 0\n" + board),
              ElementsAre("OK", "17,19", "4,0", "17,19"));
}

TEST_F(Gomocup, TheBrainRefusesWhatItCannotPlay) {
  EXPECT_THAT(answers_to("START 15\nSTART 21\nBEGIN\n"),
              ElementsAre("OK", StartsWith("ERROR"), "ERROR START must come first"));
  EXPECT_THAT(
      answers_to(
          "BEGIN\nSTART 21\nSTART 15\nTURN 15,0\nTURN x\nBOARD\n1,1,3\nDONE\nBOARD\n1,1,1\nDONE\n"
          "INFO rule 4\nBEGIN\nINFO rule 9\nBEGIN\nSWAP2BOARD\nABOUT\n"),
      ElementsAre("ERROR START must come first", HasSubstr("the limit is 400 cells"), "OK",
                  HasSubstr("off the board"), HasSubstr("not a move"), HasSubstr("not a stone"),
                  HasSubstr("opponent's turn"), AllOf(StartsWith("ERROR"), HasSubstr("renju")),
                  HasSubstr("caro"), StartsWith("UNKNOWN"), StartsWith("name=")));
}

TEST_F(Gomocup, TheJudgeSpeaksToAnEngine_Slow) {
  write("positions", "# game 7x5,k=5\nb1,a5,c1,b5,d1,c5\nb2,a1,c2,g1,d2,a5,e2\n");
  const std::string judge = "inarow judge --protocol gomocup --input positions --json --engine ";
  const Json own = Json::parse(run(judge + "'inarow gomocup --threads 1 --memory 4M'").out);
  EXPECT_EQ(own["optimal"], 2);

  write("engine", R"(while IFS=$(printf ' \r') read -r word rest; do case $word in
      *START) echo 'MESSAGE hello'; echo OK ;; DONE) echo 'DEBUG so'; echo "$1" ;; esac; done)");
  EXPECT_EQ(Json::parse(run(judge + "'sh engine 6,2'").out)["blunders"], 1);
  EXPECT_EQ(Json::parse(run(judge + "'sh engine 7,2'").out)["illegal"], 2);
  EXPECT_THAT(run(judge + "'sh engine ERROR'").out, HasSubstr("such as 7,7 is expected"));
  EXPECT_THAT(run("inarow judge --protocol gomocup --engine cat").err, HasSubstr("five in a row"));
}

TEST_F(Gomocup, TheBrainHeedsItsLimits) {
  // It would think for days about the empty board.
  for (const std::string limits :
       {"INFO time_left -5", "INFO timeout_match 100", "INFO time_left 0"})
    EXPECT_THAT(answers_to("START 15\nINFO timeout_turn 99999999999\n" + limits + "\nBEGIN\n"),
                ElementsAre("OK", testing::MatchesRegex("[0-9]+,[0-9]+")));
  write("commands", "START 15\nINFO max_memory 1000\nBEGIN\nSWAP2BOARD\n7,7\nDONE\nABOUT\n");
  EXPECT_THAT(run("pbrain-inarow <commands").lines(),
              ElementsAre("OK", StartsWith("ERROR max_memory"), StartsWith("UNKNOWN"),
                          StartsWith("name=")));
}

TEST_F(Gomocup, TheBrainTakesTheThreadsThatItIsGiven_Slow) {
  const auto threads_after = [&](const std::string& info) {
    return std::stoi(
        run("coproc { exec pbrain-inarow; }; printf 'START 11\\nINFO timeout_turn 1500\\n" + info +
            "\\nBEGIN\\n' >&${COPROC[1]}; read -u ${COPROC[0]}; read -u ${COPROC[0]}; "
            "ls /proc/$COPROC_PID/task | wc -l")
            .out);
  };
  EXPECT_EQ(threads_after("INFO thread_num 5"), threads_after("INFO thread_num 1") + 4);
}

TEST_F(Gomocup, TheJudgeFollowsTheProtocol) {
  write("positions", "# game 6x5,k=5\nb1,a5,c1,b5,d1,c5,e1,a3\nb1,a5,c1,b5,d1,c5,e1,a2\n");
  // It ends its lines with CR alone, talks at length, and only suggests its move.
  write("engine", R"(cr=$(printf '\r'); while IFS= read -r line; do echo "$line" >>log
      case ${line%"$cr"} in
        RECTSTART*) printf 'OK - all is well\r' ;; RESTART) printf '%s\r' "$1" ;; END) exit ;;
        DONE) printf 'MESSAGE %0100000d\r\nSUGGEST 0,4\r' 0 ;; 'PLAY 0,4') printf '0,4\r' ;;
      esac; done)");
  const auto commands_to = [&](const std::string& engine) {
    const Result result =
        run("rm -f log; inarow judge --protocol gomocup --input positions --weak --memory 1M "
            "--json --engine " +
            engine);
    EXPECT_EQ(Json::parse(result.out)["optimal"], 2) << result.out;
    EXPECT_EQ(run("grep -vc $'\\r$' log").out, "0\n");
    return run("grep -oE '^(RECTSTART|RESTART|BOARD|PLAY|END)' log | xargs").out;
  };
  EXPECT_EQ(commands_to("'sh engine OK'"), "RECTSTART BOARD PLAY RESTART BOARD PLAY END\n");
  EXPECT_EQ(commands_to("'sh engine UNKNOWN'"),
            "RECTSTART BOARD PLAY RESTART END RECTSTART BOARD PLAY END\n");
}

}  // namespace
}  // namespace inarow::test
