// A host, two guests and a doll play a sealed game and its rematch.
//
//	pip install -r requirements.txt && ./generate.sh && go run . http://127.0.0.1:8080
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"

	"example.com/play/mekuri"
)

var (
	api    *mekuri.APIClient
	anyone = context.Background()
)

func holding(token string) context.Context {
	return context.WithValue(anyone, mekuri.ContextAccessToken, token)
}

// accepted gives a reply's body, or exits with its problem.
func accepted[T any](body T, _ *http.Response, err error) T {
	var refusal *mekuri.GenericOpenAPIError
	if errors.As(err, &refusal) {
		log.Fatalf("%v: %s", err, refusal.Body())
	} else if err != nil {
		log.Fatal(err)
	}
	return body
}

// play draws with the token of whoever's turn it is, and then has the record audited.
func play(id, hostToken string, guestTokens map[int32]string) {
	game := *accepted(api.GamesAPI.GetGame(anyone, id).Execute())
	for game.Status == mekuri.STATUS_PLAYING {
		token, isGuest := guestTokens[game.Table.Get().GetTurn()]
		if !isGuest {
			token = hostToken
		}
		draw := mekuri.DrawRequest{}
		draw.SetExpectedVersion(game.Version)
		game = accepted(api.PlayAPI.Draw(holding(token), id).DrawRequest(draw).Execute()).Game
	}
	for _, event := range accepted(api.WatchingAPI.GetEvents(anyone, id).Steps(true).Execute()).Events {
		if drew := event.DrewEvent; drew != nil {
			fmt.Printf("seat %d turns card %d, by %s: %s\n", drew.Seat, drew.Card, drew.By, drew.Step.Text)
		}
	}
	record := accepted(api.AuditsAPI.GetRecord(anyone, id).Execute())
	audit := accepted(api.AuditsAPI.AuditRecord(anyone).Record(*record).Head(game.Head).Execute())
	fmt.Printf("game %s: %s\n", id, audit.Verdict)
	if audit.Verdict != mekuri.VERDICT_VERIFIED {
		os.Exit(1)
	}
}

func seat(role mekuri.NewRole) mekuri.Player {
	seat := mekuri.NewSeat{}
	seat.SetRole(role)
	return mekuri.NewSeatAsPlayer(&seat)
}

func main() {
	configuration := mekuri.NewConfiguration()
	configuration.Servers[0].URL = "http://127.0.0.1:8080"
	if len(os.Args) > 1 {
		configuration.Servers[0].URL = os.Args[1]
	}
	api = mekuri.NewAPIClient(configuration)
	fmt.Println(len(accepted(api.RulesAPI.ListRules(anyone).Execute()).HouseRules), "house rules are ready")

	players := []mekuri.Player{
		mekuri.StringAsPlayer(mekuri.PtrString("Aki")),
		seat(mekuri.NEWROLE_OPEN),
		seat(mekuri.NEWROLE_OPEN),
		seat(mekuri.NEWROLE_DOLL),
	}
	setup := mekuri.GameSetup{Players: mekuri.Players{ArrayOfPlayer: &players}}
	first := accepted(api.GamesAPI.CreateGame(anyone).GameSetup(setup).Execute())
	guestTokens := map[int32]string{}
	for _, name := range []string{"Ben", "Chie"} {
		join := mekuri.JoinRequest{}
		join.SetName(name)
		seated := accepted(api.PlayAPI.Join(anyone, first.Game.Id).JoinRequest(join).Execute())
		guestTokens[seated.Seat] = seated.Token
	}
	play(first.Game.Id, first.Token, guestTokens)

	// The host asks, and each guest finds the new game and claims their seat with the old token.
	hostToken := accepted(api.PlayAPI.Rematch(holding(first.Token), first.Game.Id).Execute()).Token
	second := accepted(api.WatchingAPI.GetRematch(holding(first.Token), first.Game.Id).Wait(30).Execute()).GetRematch()
	for seat, token := range guestTokens {
		guestTokens[seat] = accepted(api.PlayAPI.Join(holding(token), second).Execute()).Token
	}
	play(second, hostToken, guestTokens)

	both := mekuri.StandingsRequest{Games: []string{first.Game.Id, second}}
	for _, row := range accepted(api.GamesAPI.GetStandings(anyone).StandingsRequest(both).Execute()).Standings {
		fmt.Printf("%s: won %d of %d, with %d cards\n", row.Name, row.Wins, row.Games, row.Cards)
	}
}
