string name
float64 position
