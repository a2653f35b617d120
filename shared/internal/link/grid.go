package link

import "math/bits"

const (
	maxShortSide = 12
	maxLongSide  = 16
	maxCells     = maxShortSide * maxLongSide

	wall  = -1
	empty = 0
)

// grid holds the cells, and the blocked ones again as a bit set for each row and column, which turns the path
// rule into a few word operations. Bit sets include the ring around the board, so coordinates start at 1.
type grid struct {
	size         int
	cells        [maxCells]int16
	y, x         [maxCells]uint8
	inRow, inCol lines
}

type lines [maxLongSide + 2]uint32

// reset makes an empty board.
func (g *grid) reset(rows, cols int, around bool) {
	*g = grid{size: rows * cols}
	g.inRow.blockBorder(rows, cols, around)
	g.inCol.blockBorder(cols, rows, around)
	for y := range rows {
		for x := range cols {
			g.y[y*cols+x], g.x[y*cols+x] = uint8(y+1), uint8(x+1)
		}
	}
}

// blockBorder blocks all that lies beyond the ring, and the ring too unless lines may go around.
func (l *lines) blockBorder(count, length int, around bool) {
	for i := range count + 2 {
		if around {
			l[i] = ^uint32(0) << (length + 2)
		} else {
			l[i] = ^uint32(0)<<(length+1) | 1
		}
	}
}

func (g *grid) set(cell int, value int16) {
	g.cells[cell] = value
	y, x := g.y[cell], g.x[cell]
	if value == empty {
		g.inRow[y] &^= 1 << x
		g.inCol[x] &^= 1 << y
	} else {
		g.inRow[y] |= 1 << x
		g.inCol[x] |= 1 << y
	}
}

// joined reports whether a line of at most two turns runs between two different cells through empty ones.
func (g *grid) joined(a, b int) bool {
	ay, ax, by, bx := g.y[a], g.x[a], g.y[b], g.x[b]
	return bridged(reach(g.inRow[ay], ax)&reach(g.inRow[by], bx), &g.inCol, ay, by) ||
		bridged(reach(g.inCol[ax], ay)&reach(g.inCol[bx], by), &g.inRow, ax, bx)
}

// reach returns the places along a line that can be walked to from one, itself included.
func reach(blocked uint32, from uint8) uint32 {
	self := uint32(1) << (from & 31)
	above := blocked &^ (self<<1 - 1)
	return above&-above - 1<<bits.Len32(blocked&(self-1))
}

// bridged reports whether one of the crossing lines in the set shared is empty strictly between p and q.
// When p equals q the two cells lie on one line, and shared is the empty stretch between them, if there is one.
func bridged(shared uint32, crossing *lines, p, q uint8) bool {
	between := (uint32(1)<<max(p, q) - 1) &^ (uint32(2)<<min(p, q) - 1)
	for ; shared != 0; shared &= shared - 1 {
		if crossing[bits.TrailingZeros32(shared)]&between == 0 {
			return true
		}
	}
	return false
}

// enclosed reports whether all four neighbours of a cell are blocked.
func (g *grid) enclosed(cell uint8) bool {
	const bothSides = 0b101
	y, x := g.y[cell], g.x[cell]
	across, along := g.inRow[y]>>(x-1), g.inCol[x]>>(y-1)
	return across&along&bothSides == bothSides
}

// tiles appends the cells that hold a picture, in board order.
func (g *grid) tiles(list []uint8) []uint8 {
	for cell, value := range g.cells[:g.size] {
		if value > empty {
			list = append(list, uint8(cell))
		}
	}
	return list
}

func (g *grid) export() []int {
	cells := make([]int, g.size)
	for i := range cells {
		cells[i] = int(g.cells[i])
	}
	return cells
}

// none ends a chain.
const none = 255

// chain leads from each tile to the next one with the same picture, so that a search meets only equal pairs.
type chain [maxCells]uint8

func (c *chain) build(g *grid, tiles []uint8) {
	// Cells are stored plus one, so that a picture not yet met wraps round to none.
	var later [maxValue + 1]uint8
	for i := len(tiles) - 1; i >= 0; i-- {
		cell := tiles[i]
		c[cell], later[g.cells[cell]] = later[g.cells[cell]]-1, cell+1
	}
}

// partner returns the first tile after `after` in a's chain that can vanish with a, or none.
func (c *chain) partner(g *grid, a, after uint8) uint8 {
	for b := c[after]; b != none; b = c[b] {
		if g.cells[b] != empty && g.joined(int(a), int(b)) {
			return b
		}
	}
	return none
}
