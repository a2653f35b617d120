package campaign

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"testing"

	"playoff/shared/engine/enginetest"
)

func withGame(game string) string {
	return "{version: 1, id: a, title: A, currency: USD, timezone: UTC, game: {" + game + "}, reward: {tiers: [{id: a, percent_off: 5}]}}"
}

func TestAGameBringsItsOwnSettings(t *testing.T) {
	enginetest.AddRunner(t)
	c := parse(t, withGame("kind: runner, tick: 0.1 秒, lane: Right"))
	if got := c.Levels[0].Game.Settings; !maps.Equal(got, map[string]int64{"tick_ms": 100, "length": 20, "lane": 1}) {
		t.Error(got)
	}
	if text := c.Explain(); !strings.Contains(text, "Game: runner, 20 rows, one every 100 ms") {
		t.Error(text)
	}

	c = parse(t, withGame("kind: runner, tick: 1s, length: ８"))
	if text := string(c.File.JSON()); !strings.Contains(text, `"game":{"kind":"runner","length":8,"tick":"1s"}`) {
		t.Error(text)
	}
	exported, _ := c.File.YAML()
	if again := parse(t, string(exported)); !reflect.DeepEqual(again, c) {
		t.Errorf("the export reads as %+v", again)
	}
	var loaded *Campaign
	stored, _ := json.Marshal(c)
	if err := json.Unmarshal(stored, &loaded); err != nil || !reflect.DeepEqual(loaded, c) {
		t.Errorf("%s loads as %+v, %v", stored, loaded, err)
	}
}

func TestFaultsInAGamesSettings(t *testing.T) {
	enginetest.AddRunner(t)
	for game, want := range map[string]string{
		"kind: runner, tick: 5s":                     "game.tick: must be from 50ms to 1s",
		"kind: runner, length: 0":                    "game.length: must be from 2 to 100",
		"kind: runner, length: long":                 `game.length: must be a whole number such as 1000, not "long"`,
		"kind: runner, lane: middle":                 "game.lane: must be one of: left, right",
		"kind: runner, preset: easy":                 "game.preset: is not a setting of runner",
		"kind: threes, tick: 1s":                     "game.tick: is not a setting of threes",
		"kind: link, preset: easy, hint_penalty: 1s": "game.hint_penalty: needs hints as well",
	} {
		if _, err := Parse([]byte(withGame(game))); fmt.Sprint(err) != want {
			t.Errorf("%s: got %v, want %s", game, err, want)
		}
	}
}
