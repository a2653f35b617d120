package api_test

import (
	"testing"

	"playoff/functions/internal/testkit/apitest"
	"playoff/shared/engine/enginetest"
)

func TestTheOpenAPIDocumentHasEachGamesSettings(t *testing.T) {
	enginetest.AddRunner(t)
	schemas := apitest.New(t).App.OpenAPI().Components.Schemas.Map()
	game, board := schemas["FileGame"].Properties, schemas["Board"].Properties
	if game["tick"].Type != "string" || game["length"].Type != "integer" || board["settings"].Type != "object" {
		t.Errorf("a file's game has %v, and a board %v", game, board)
	}
}
