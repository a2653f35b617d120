package api

import (
	"github.com/danielgtaylor/huma/v2"

	"playoff/functions/internal/campaign"
)

// OpenAPI describes the routes. It adds the settings that games declare, which no struct has a field for.
func (s *Server) OpenAPI() *huma.OpenAPI {
	document := s.huma.OpenAPI()
	schemas := document.Components.Schemas.Map()
	for _, field := range new(campaign.FileGame).ExtraFields() {
		setting := &huma.Schema{Type: huma.TypeString}
		if field.Spelling == "" {
			setting.Type = huma.TypeInteger
		}
		if game := schemas["FileGame"]; game != nil { // The shopper's routes alone do not have it.
			game.Properties[field.Name] = setting
		}
		schemas["Board"].Properties["settings"] = &huma.Schema{Type: huma.TypeObject, AdditionalProperties: &huma.Schema{Type: huma.TypeInteger}}
	}
	return document
}
