package bolt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
)

// bbolt trusts its pages: it follows a damaged offset out of its map, loops on a damaged link, and overwrites a page
// that a damaged free list names. Its own Check can do the first two. So this file reads the pages with every bound
// checked, before bbolt may. Their numbers are in the machine's byte order.
//
//	page:    id u64, kind u16, count u16, further pages u32, then count elements
//	branch:  offset u32, key length u32, child page u64
//	leaf:    is a bucket u32, offset u32, key length u32, value length u32
//	bucket:  root page u64, sequence u64, then the page itself if the root is 0
//	meta:    magic, version, page size, flags u32; bucket; free list page, pages in use, transaction, FNV-1a u64
const (
	pageHeaderBytes   = 16
	elementBytes      = 16
	bucketHeaderBytes = 16
	metaBytes         = 64

	branchPage   = 0x01
	leafPage     = 0x02
	freeListPage = 0x10
	// longFreeList is the count of a free list whose first element is its true count.
	longFreeList = 0xffff
)

var native = binary.NativeEndian

// pages is one reading of a file's pages. Its errors complete a sentence about the file.
type pages struct {
	file                        io.ReaderAt
	size                        uint64
	root, freeList, transaction uint64
	// seen has a place for each page in use.
	seen []bool
	// spare holds buffers that are free to use again.
	spare [][]byte
}

// readMeta starts a reading from the newer of the two meta pages. bbolt would go on with only one, and silently lose
// the last commit if that one is the older.
func readMeta(file io.ReaderAt, pageBytes int) (*pages, error) {
	p, count := &pages{file: file, size: uint64(pageBytes)}, uint64(0)
	for id := range 2 {
		meta, sum := make([]byte, metaBytes), fnv.New64a()
		if _, err := file.ReadAt(meta, int64(id*pageBytes+pageHeaderBytes)); err != nil {
			return nil, fmt.Errorf("page %d cannot be read (%w)", id, err)
		}
		if _, _ = sum.Write(meta[:56]); sum.Sum64() != native.Uint64(meta[56:]) {
			return nil, fmt.Errorf("page %d, one of its two headers, fails its checksum", id)
		}
		if transaction := native.Uint64(meta[48:]); transaction >= p.transaction {
			p.root, p.freeList, count, p.transaction = native.Uint64(meta[16:]), native.Uint64(meta[32:]), native.Uint64(meta[40:]), transaction
		}
	}
	p.seen = make([]bool, count)
	// Pages are visited in no order, which on a disk is far slower than reading them all into its cache first.
	// The walk reports a page that cannot be read.
	_, _ = io.Copy(io.Discard, io.NewSectionReader(file, 0, int64(count*p.size)))
	return p, errors.Join(p.claim(0), p.claim(1))
}

// leastBytes is the size of the smallest file that holds every page in use, and ends with a whole page.
func (p *pages) leastBytes(fileBytes int64) int64 {
	size := int64(p.size)
	return max(int64(len(p.seen)), (fileBytes+size-1)/size) * size
}

func broken(id uint64) error { return fmt.Errorf("page %d is broken", id) }

// claim marks a page as accounted for. Each page must be marked exactly once.
func (p *pages) claim(id uint64) error {
	if id >= uint64(len(p.seen)) || p.seen[id] {
		return fmt.Errorf("a link to page %d is broken", id)
	}
	p.seen[id] = true
	return nil
}

// read returns a page together with its overflow pages.
func (p *pages) read(id uint64) (page []byte, err error) {
	if err := p.claim(id); err != nil {
		return nil, err
	}
	if last := len(p.spare) - 1; last >= 0 {
		page, p.spare = p.spare[last][:p.size], p.spare[:last]
	} else {
		page = make([]byte, p.size)
	}
	if _, err := p.file.ReadAt(page, int64(id*p.size)); err != nil {
		return nil, fmt.Errorf("page %d cannot be read (%w)", id, err)
	}
	further := uint64(native.Uint32(page[12:]))
	if native.Uint64(page) != id || id+further >= uint64(len(p.seen)) {
		return nil, broken(id)
	}
	if further == 0 {
		return page, nil
	}
	for i := range further {
		if p.claim(id+1+i) != nil {
			return nil, broken(id)
		}
	}
	page = append(page, make([]byte, further*p.size)...)
	if _, err := p.file.ReadAt(page[p.size:], int64((id+1)*p.size)); err != nil {
		return nil, fmt.Errorf("page %d cannot be read (%w)", id, err)
	}
	return page, nil
}

// tree is a walk through one bucket, which passes its keys and values in order to each. They last until each returns.
type tree struct {
	*pages
	// ofBuckets says that the values are buckets, as only the root's are.
	ofBuckets bool
	each      func(k, v []byte)
	last      []byte
	// faults are the pages that could not be followed, and the keys that are out of place. The walk goes on past them.
	faults []error
}

// bucket walks the bucket that a value of the root describes.
func (t *tree) bucket(v []byte) {
	switch {
	case len(v) >= bucketHeaderBytes && native.Uint64(v) != 0:
		t.follow(native.Uint64(v), nil)
	case len(v) >= bucketHeaderBytes+pageHeaderBytes && native.Uint16(v[bucketHeaderBytes+8:]) == leafPage && native.Uint64(v[bucketHeaderBytes:]) == 0:
		t.visit(t.root, v[bucketHeaderBytes:], nil)
	default:
		t.faults = append(t.faults, broken(t.root))
	}
}

// follow walks a page, whose first key its parent gives.
func (t *tree) follow(id uint64, first []byte) {
	page, err := t.read(id)
	if err != nil {
		t.faults = append(t.faults, err)
		return
	}
	t.visit(id, page, first)
	t.spare = append(t.spare, page)
}

func (t *tree) visit(id uint64, page, first []byte) {
	kind, count := native.Uint16(page[8:]), uint64(native.Uint16(page[10:]))
	// Keys and values follow the elements, with no room between them.
	at := pageHeaderBytes + count*elementBytes
	if kind != leafPage && kind != branchPage || at > uint64(len(page)) || count == 0 && (kind == branchPage || first != nil) {
		t.faults = append(t.faults, broken(id))
		return
	}
	for i := range count {
		start := pageHeaderBytes + i*elementBytes
		field := func(n uint64) uint64 { return uint64(native.Uint32(page[start+4*n:])) }
		offset, keyBytes, valueBytes, flagged := field(0), field(1), uint64(0), true
		if kind == leafPage {
			offset, keyBytes, valueBytes, flagged = field(1), field(2), field(3), field(0) <= 1 && (field(0) == 1) == t.ofBuckets
		}
		if !flagged || start+offset != at || keyBytes == 0 || at+keyBytes+valueBytes > uint64(len(page)) {
			t.faults = append(t.faults, broken(id))
			return
		}
		k, v := page[at:at+keyBytes], page[at+keyBytes:at+keyBytes+valueBytes]
		at += keyBytes + valueBytes
		// A write beside such a key would break the tree.
		if i == 0 && first != nil && !bytes.Equal(k, first) || kind == leafPage && bytes.Compare(k, t.last) <= 0 {
			t.faults = append(t.faults, fmt.Errorf("page %d has a key out of order", id))
		}
		if kind == branchPage {
			t.follow(native.Uint64(page[start+8:]), k)
		} else {
			t.last = append(t.last[:0], k...)
			t.each(k, v)
		}
	}
}

// checkFree checks that the free list has exactly the pages that no walk has met.
func (p *pages) checkFree() error {
	page, err := p.read(p.freeList)
	if err != nil {
		return err
	}
	count, ids := uint64(native.Uint16(page[10:])), page[pageHeaderBytes:]
	if count == longFreeList {
		count, ids = native.Uint64(ids), ids[8:]
	}
	if native.Uint16(page[8:]) != freeListPage || count > uint64(len(ids)/8) {
		return broken(p.freeList)
	}
	for i := range count {
		if p.claim(native.Uint64(ids[8*i:])) != nil {
			return fmt.Errorf("page %d, its list of free pages, is broken", p.freeList)
		}
	}
	for id, seen := range p.seen {
		if !seen {
			return fmt.Errorf("page %d is neither used nor free", id)
		}
	}
	return nil
}
