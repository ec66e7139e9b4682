// Making, saving and ending a pathfinder.
using System;
using System.Linq;

namespace Tusk
{
    /// <summary>
    /// A world, its searches and its agents. FindNow and the small queries are safe from any thread,
    /// and the rest belongs to one thread at a time. Wherever there is a <c>toml</c>, it has the
    /// settings and profiles. A call that is refused throws a TuskException, and changes nothing.
    /// </summary>
    public sealed unsafe partial class Pathfinder : IDisposable
    {
        readonly ServiceHandle service;

        /// <summary>An empty world.</summary>
        public Pathfinder(Point min, Point max, string toml = "")
        {
            using ConfigHandle config = ConfigHandle.Parse(toml);
            Native.ServiceCreate(new Box(min, max), config, out service);
        }

        Pathfinder(ServiceHandle service) { this.service = service; }

        /// <summary>A world that has only the layers and meshes that are added to it.</summary>
        public static Pathfinder WithNoGround(Point min, Point max, string toml = "")
        {
            using ConfigHandle config = ConfigHandle.Parse(toml);
            Native.ServiceCreateWithNoGround(new Box(min, max), config, out ServiceHandle service);
            return new Pathfinder(service);
        }

        /// <summary>A world whose bodies stay on these polygons. Each is a list of rings, the outline first.</summary>
        public static Pathfinder OnFloor(Point[][][] polygons, string toml = "")
        {
            using ConfigHandle config = ConfigHandle.Parse(toml);
            Point[][] rings = polygons.SelectMany(polygon => polygon).ToArray();
            fixed (Point* points = rings.SelectMany(ring => ring).ToArray())
            fixed (nuint* sizes = Array.ConvertAll(rings, ring => (nuint)ring.Length))
            fixed (nuint* counts = Array.ConvertAll(polygons, polygon => (nuint)polygon.Length))
            {
                Native.ServiceCreateOnFloor(points, sizes, counts, (nuint)polygons.Length, config, out ServiceHandle service);
                return new Pathfinder(service);
            }
        }

        /// <summary>From a map file, in any format that tusk reads. A 3D level is known by the end of its name.</summary>
        public static Pathfinder FromMap(string file, string toml = "", MapOptions options = default) =>
            new(options.Load(file, null, 0, toml));

        /// <summary>From what a map file holds. The name is for messages, and for finding tilesets.</summary>
        public static Pathfinder FromMap(string name, ReadOnlySpan<byte> contents, string toml = "", MapOptions options = default)
        {
            byte none = 0;  // Empty contents have no address, and a null one would have the file read.
            fixed (byte* bytes = &Native.First(contents)) return new(options.Load(name, bytes != null ? bytes : &none, contents.Length, toml));
        }

        /// <summary>Goes on from a save made on any platform. Ids and tickets keep their meaning.</summary>
        public static Pathfinder Load(ReadOnlySpan<byte> save, out byte[] extra)
        {
            fixed (byte* bytes = &Native.First(save))
            {
                void* own;
                nuint count;
                Native.LoadGame(bytes, (nuint)save.Length, out ServiceHandle service, &own, &count);
                extra = Native.Span((byte*)own, count).ToArray();
                return new Pathfinder(service);
            }
        }

        /// <summary>The world, the open requests, the agents and the game's own bytes. In lockstep, every peer saves on the same tick.</summary>
        public byte[] Save(ReadOnlySpan<byte> extra = default)
        {
            using var lease = new Lease(service);
            void* bytes;
            nuint count;
            fixed (byte* own = &Native.First(extra)) Native.SaveGame(service, own, (nuint)extra.Length, &bytes, &count);
            return Native.Span((byte*)bytes, count).ToArray();
        }

        /// <summary>Stops the workers, and drops the open requests. From a listener, it takes effect when Tick ends.</summary>
        public void Dispose() => service.Dispose();

        /// <summary>New requests follow the new settings.</summary>
        public void Reconfigure(string toml)
        {
            using ConfigHandle config = ConfigHandle.Parse(toml);
            Native.Reconfigure(service, config);
        }

        /// <summary>Cancels every open request, and drops all that was learned.</summary>
        public void Reset() => Native.Reset(service);

        public Box Bounds
        {
            get { Box bounds; Native.GetBounds(service, &bounds); return bounds; }
        }

        /// <summary>Grows with every edit that changes the world.</summary>
        public ulong WorldVersion
        {
            get { ulong version; Native.GetWorldVersion(service, &version); return version; }
        }

        /// <summary>In Prometheus's text format.</summary>
        public string Metrics()
        {
            fixed (byte* text = All<byte>((at, capacity, count) => Native.GetMetrics(service, at, capacity, count)))
                return Native.Text(text);
        }

        /// <summary>For a map that was in degrees, whose world is in metres.</summary>
        public Point ToMetres(Point degrees) { Native.ToMetres(service, &degrees); return degrees; }
        public Point ToDegrees(Point metres) { Native.ToDegrees(service, &metres); return metres; }

        delegate void Writer<T>(T* items, nuint capacity, nuint* count) where T : unmanaged;

        // All that a call would write, given the room.
        static T[] All<T>(Writer<T> write) where T : unmanaged
        {
            var items = Array.Empty<T>();
            for (nuint count; ; items = new T[count])
            {
                fixed (T* first = items) write(first, (nuint)items.Length, &count);
                if ((int)count <= items.Length) return (int)count == items.Length ? items : items.AsSpan(0, (int)count).ToArray();
            }
        }

        // Keeps the service from Dispose and the collector while memory that it has lent is read.
        readonly struct Lease : IDisposable
        {
            readonly ServiceHandle service;

            public Lease(ServiceHandle service)
            {
                bool taken = false;
                service.DangerousAddRef(ref taken);
                this.service = service;
            }

            public void Dispose() => service.DangerousRelease();
        }
    }
}
