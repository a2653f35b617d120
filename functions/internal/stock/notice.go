package stock

import "playoff/functions/internal/event"

// SoldOutEvent tells other systems that a tier's last unit has gone.
const SoldOutEvent event.Type[SoldOutNotice] = event.TierSoldOut

// SoldOutNotice is the data of a SoldOutEvent.
type SoldOutNotice struct {
	Campaign string `json:"campaign"`
	Tier     string `json:"tier"`
}
