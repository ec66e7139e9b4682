// Changing the world. An edit counts from the next request on.
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Tusk
{
    public sealed unsafe partial class Pathfinder
    {
        /// <summary>Returns its id, which is never handed out again.</summary>
        public ulong Add(Feature feature) => feature.Put(service);
        public ulong AddBox(Point min, Point max, params string[] tags) => Add(Feature.Box(min, max, tags));
        public void Replace(ulong id, Feature feature) => feature.Put(service, id);
        public void Remove(ulong id) => Native.Remove(service, id);
        public void Move(ulong id, Point by) => Native.Move(service, id, by);
        public void Raise(ulong id, double by) => Native.Raise(service, id, by);

        /// <summary>Triangles, wound either way, in which tusk finds the floors. There are three indices for each.</summary>
        public ulong AddMesh(ReadOnlySpan<Point3> vertices, ReadOnlySpan<int> indices, params string[] tags)
        {
            using var names = new NameList(tags);
            fixed (Point3* firstVertex = &Native.First(vertices))
            fixed (int* firstIndex = &Native.First(indices))
            {
                var mesh = new Native.Mesh
                {
                    Size = Native.SizeOf<Native.Mesh>(), Vertices = firstVertex, VertexCount = (nuint)vertices.Length,
                    Indices = (uint*)firstIndex, IndexCount = (nuint)indices.Length, Tags = names.Names
                };
                ulong id;
                Native.AddMesh(service, &mesh, &id);
                return id;
            }
        }

        /// <summary>What is switched off, like an open door, keeps its id and has no effect.</summary>
        public void SetEnabled(ulong id, bool enabled) => Native.SetEnabled(service, id, Native.Flag(enabled));

        public void SetTags(ulong id, params string[] tags)
        {
            using var names = new NameList(tags);
            Native.SetTags(service, id, names.Names);
        }

        /// <summary>A raster of cost multipliers, row by row. It counts for the profiles that give one of its tags a cost.</summary>
        public ulong AddCostGrid(Box area, int width, ReadOnlySpan<float> multipliers, params string[] tags)
        {
            using var names = new NameList(tags);
            ulong id;
            fixed (float* cells = &Native.First(multipliers))
                Native.AddCostGrid(service, area, width, Rows(multipliers.Length, width), cells, names.Names, &id);
            return id;
        }

        /// <summary>Rewrites the rectangle of a cost grid whose first cell is x, y.</summary>
        public void SetCosts(ulong grid, int x, int y, int width, ReadOnlySpan<float> multipliers)
        {
            fixed (float* cells = &Native.First(multipliers))
                Native.SetCosts(service, grid, x, y, width, Rows(multipliers.Length, width), cells);
        }

        /// <summary>Places a named grid over the area, row by row. All but 0 is solid.</summary>
        public void AddGrid(string name, Box area, int width, ReadOnlySpan<uint> values)
        {
            fixed (uint* cells = &Native.First(values)) Native.AddGrid(service, name, area, width, Rows(values.Length, width), cells);
        }

        /// <summary>Changes a cell of such a grid, or of a map's tile layer.</summary>
        public void SetCell(string name, int x, int y, uint value) => Native.SetCell(service, name, x, y, value);

        /// <summary>The features that the map gives this id or, failing that, this name.</summary>
        public ulong[] FindFeatures(string name) =>
            All<ulong>((ids, capacity, count) => Native.FindFeatures(service, name, ids, capacity, count));

        /// <summary>Publishes the edits that are made within as one version, which is the quick way to make many. If it throws, those before stand.</summary>
        public void Edit(Action edits)
        {
            ExceptionDispatchInfo thrown = null;
            Action guarded = () =>
            {
                // An exception must not unwind through the library.
                try { edits(); }
                catch (Exception exception) { thrown = ExceptionDispatchInfo.Capture(exception); }
            };
            GCHandle context = GCHandle.Alloc(guarded);
            try { Native.Edit(service, EditCallbackAddress, (void*)GCHandle.ToIntPtr(context)); }
            finally { context.Free(); }
            thrown?.Throw();
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void EditCallback(IntPtr service, IntPtr context);

        static readonly EditCallback KeptEditCallback = RunEdits;
        static readonly IntPtr EditCallbackAddress = Marshal.GetFunctionPointerForDelegate(KeptEditCallback);

        [MonoPInvokeCallback(typeof(EditCallback))]
        static void RunEdits(IntPtr service, IntPtr context) => ((Action)GCHandle.FromIntPtr(context).Target)();

        static int Rows(int cells, int width) => width > 0 && cells > 0 && cells % width == 0
            ? cells / width
            : throw new TuskException($"{cells} cells do not make rows of {width}", ErrorKind.Refused);
    }
}
