package player_test

import (
	"errors"
	"testing"

	"playoff/functions/internal/player"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/storetest"
)

func loadWallet(t *testing.T, s store.Store, id string) player.Wallet {
	t.Helper()
	wallet, err := player.LoadWallet(t.Context(), s, "sale", player.Player{ID: id})
	must.Succeed(t, err)
	return wallet
}

func TestAWinIsAddedOnlyByAClaimThatHasSeenAllTheOthers(t *testing.T) {
	s := storetest.Open(t)
	wallet := loadWallet(t, s, "guest")
	must.Succeed(t, s.Commit(t.Context(), wallet.Add(player.Win{Play: "first"})))
	if err := s.Commit(t.Context(), wallet.Add(player.Win{Play: "second"})); !errors.Is(err, store.ErrConflict) {
		t.Fatalf("a second win from the same reading: %v", err)
	}
	must.Succeed(t, s.Commit(t.Context(), loadWallet(t, s, "guest").Add(player.Win{Play: "second"})))
	if wins := loadWallet(t, s, "guest").Wins; len(wins) != 2 || wins[0].Play != "first" {
		t.Errorf("%+v", wins)
	}
}

func TestSigningInStopsAGuestsClaimThatHasAlreadyReadTheWallet(t *testing.T) {
	s := storetest.Open(t)
	before := loadWallet(t, s, "guest")
	writes, err := player.Visitor{Player: player.Player{ID: "customer"}, Guest: "guest"}.SignIn(t.Context(), s, "sale")
	must.Succeed(t, err)
	must.Succeed(t, s.Commit(t.Context(), writes...))

	win := player.Win{Play: "play", Player: "guest"}
	if err := s.Commit(t.Context(), before.Add(win)); !errors.Is(err, store.ErrConflict) {
		t.Fatalf("a win went to the closed wallet: %v", err)
	}
	must.Succeed(t, s.Commit(t.Context(), loadWallet(t, s, "guest").Add(win)))
	if found, _ := loadWallet(t, s, "customer").Find("play"); found != win {
		t.Errorf("the customer has %+v", found)
	}
}
