package api

import (
	"context"
	"net/http"
	"sync"

	"golang.org/x/sync/singleflight"

	"playoff/functions/internal/campaign/picture"
	"playoff/functions/internal/store"
)

const maxCachedPictureBytes = 8 << 20

// pictureCache lets every reply share one copy of a picture. Otherwise each client that is slow to read would hold its own.
type pictureCache struct {
	store   store.Store
	loading singleflight.Group
	mu      sync.Mutex
	files   map[string]*file
	bytes   int
}

type picturePath struct {
	Hash string `path:"hash" maxLength:"64"`
}

func (c *pictureCache) get(ctx context.Context, in *picturePath) (*file, error) {
	found, err, _ := c.loading.Do(in.Hash, func() (any, error) {
		c.mu.Lock()
		kept := c.files[in.Hash]
		c.mu.Unlock()
		if kept != nil {
			return kept, nil
		}
		data, err := picture.Get(ctx, c.store, in.Hash)
		if err != nil {
			return nil, err
		}
		return c.keep(in.Hash, data), nil
	})
	reply, _ := found.(*file)
	return reply, err
}

func (c *pictureCache) keep(hash string, data []byte) *file {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bytes += len(data); c.files == nil || c.bytes > maxCachedPictureBytes {
		c.files, c.bytes = map[string]*file{}, len(data)
	}
	c.files[hash] = &file{http.DetectContentType(data), CacheForEver, data}
	return c.files[hash]
}
