package api

import (
	"context"
	"net/http"
	"sync"

	"golang.org/x/sync/singleflight"

	"playoff/functions/internal/campaign/picture"
)

const maxCachedPictureBytes = 8 << 20

// pictureCache lets every reply share one copy of a picture. Otherwise each client that is slow to read would hold its own.
type pictureCache struct {
	loading singleflight.Group
	mu      sync.Mutex
	files   map[string]*file
	bytes   int
}

type picturePath struct {
	Hash string `path:"hash" maxLength:"64"`
}

func (s *Server) getPicture(ctx context.Context, in *picturePath) (*file, error) {
	cache := &s.pictures
	found, err, _ := cache.loading.Do(in.Hash, func() (any, error) {
		cache.mu.Lock()
		kept := cache.files[in.Hash]
		cache.mu.Unlock()
		if kept != nil {
			return kept, nil
		}
		data, err := picture.Get(ctx, s.Store, in.Hash)
		if err != nil {
			return nil, err
		}
		return cache.keep(in.Hash, data), nil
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
